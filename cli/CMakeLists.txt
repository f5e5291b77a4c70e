find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(decant ${sources})
set_target_properties(decant PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(decant PRIVATE DECANT_VERSION="${PROJECT_VERSION}")
target_compile_options(decant PRIVATE $<$<CONFIG:Release>:-O1>)  # no time is spent here
target_link_libraries(decant PRIVATE decant_core decant_internal CLI11::CLI11)

if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET decant POST_BUILD
                     COMMAND decant manual > decant.1
                     COMMAND decant completion > decant.bash
                     BYPRODUCTS decant.1 decant.bash)
endif()
