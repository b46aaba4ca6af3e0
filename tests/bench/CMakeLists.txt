rastrum_test(bench_tests rastrum_bench suite_test.cpp)
