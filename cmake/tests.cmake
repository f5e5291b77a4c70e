# tests/FOLDER/*_test.cpp become the program FOLDER_test, which runs in the project's root.
# A folder with a CMakeLists.txt of its own adds further tests there.
find_package(GTest REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS tests/support/*.cpp)
add_library(decant_test_support STATIC ${sources})
target_include_directories(decant_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(decant_test_support PUBLIC decant_core decant_internal GTest::gmock)

# Tests take longer to compile than to run.
set(test_level -O1)
if(DECANT_SANITIZE)
  set(test_level -O0)
endif()

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/tests tests/*)
list(REMOVE_ITEM folders support)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS tests/${folder}/*.cpp)
  if(sources MATCHES "_test\\.cpp")
    add_executable(${folder}_test ${sources})
    target_compile_options(${folder}_test PRIVATE $<$<CONFIG:Release>:${test_level}>)
    target_link_libraries(${folder}_test PRIVATE decant_test_support GTest::gtest_main)
    add_test(NAME ${folder} COMMAND ${folder}_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endif()
  if(EXISTS ${PROJECT_SOURCE_DIR}/tests/${folder}/CMakeLists.txt)
    add_subdirectory(tests/${folder})
  endif()
endforeach()

# The longest start first, so that no core waits for them at the end.
set_tests_properties(solve judge PROPERTIES COST 100)
