add_library(tusk_span STATIC span.c)
target_link_libraries(tusk_span PUBLIC tusk_test_support tusk_net)

tusk_test(queues_test SOAK USES tusk_span)
tusk_test(pace_test USES tusk_span)
tusk_test(sealing_test USES tusk_span)
tusk_test(transport_test USES tusk_transport)
tusk_test(endpoint_test USES tusk_transport)
