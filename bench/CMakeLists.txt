# The baselines get every advantage: they are built for this very machine.
add_executable(by_hand by_hand/main.cpp)
target_compile_options(by_hand PRIVATE -O3 -march=native)
target_link_libraries(by_hand PRIVATE Boost::headers)
