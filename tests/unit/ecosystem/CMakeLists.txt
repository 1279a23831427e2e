add_library(tusk_meadow STATIC meadow.c)
target_link_libraries(tusk_meadow PUBLIC tusk_test_support tusk_ecosystem)

foreach(name behaviour genes history keeper layout parcel repeat rules)
    tusk_test(eco_${name}_test USES tusk_meadow)
endforeach()
tusk_test(eco_command_test USES tusk_meadow RUNS tusk-server)
tusk_test(eco_learning_test SOAK USES tusk_meadow)
tusk_test(eco_survival_test SOAK USES tusk_meadow RUNS tusk-server)

# These run more threads than there may be cores, where waiting by spinning is very slow.
set_tests_properties(eco_command_test eco_layout_test eco_repeat_test eco_rules_test
                     PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)

tusk_test(habitat_test USES tusk_meadow tusk_wildlife RUNS tusk-server)
tusk_test(eco_village_test SOAK USES tusk_meadow tusk_wildlife)
