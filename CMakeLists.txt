cmake_minimum_required(VERSION 3.25)
project(decant VERSION 0.1.0 LANGUAGES CXX)

option(DECANT_BUILD_TESTS "Build the tests" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)

find_package(Boost 1.81 REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(decant_core STATIC ${library_sources})
target_include_directories(decant_core PUBLIC include src)
target_link_libraries(decant_core PUBLIC Boost::headers fmt::fmt hwy::hwy
                                         nlohmann_json::nlohmann_json Threads::Threads)

if(DECANT_BUILD_TESTS)
  find_package(GTest REQUIRED)
  enable_testing()
  # One program for each folder of tests/, which mirrors src/.
  file(GLOB support_sources CONFIGURE_DEPENDS tests/support/*.cpp)
  file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true tests/*)
  foreach(folder IN LISTS folders)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    if(sources)
      get_filename_component(name ${folder} NAME)
      add_executable(${name}_test ${sources} ${support_sources})
      target_include_directories(${name}_test PRIVATE tests)
      target_link_libraries(${name}_test PRIVATE decant_core GTest::gtest_main GTest::gmock)
      add_test(NAME ${name} COMMAND ${name}_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    endif()
  endforeach()
endif()
