tusk_test(eye_test USES tusk_solid)
tusk_test(models_test USES tusk_solid)
tusk_test(stage_test USES tusk_solid tusk_playground)
