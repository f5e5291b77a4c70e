# The library. Each folder of src/ can also be compiled alone, as the target decant_FOLDER.
add_library(decant_core STATIC)
add_library(decant::decant ALIAS decant_core)
set_target_properties(decant_core PROPERTIES OUTPUT_NAME decant EXPORT_NAME decant)
target_compile_features(decant_core PUBLIC cxx_std_20)
target_include_directories(decant_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(decant_core PRIVATE ${decant_link_libraries})

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src src/*)
if(EMSCRIPTEN)
  list(REMOVE_ITEM folders generate judge stress)  # the page does not use them
endif()
foreach(folder IN LISTS folders)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${folder}/*.cpp)
  if(sources)
    add_library(decant_${folder} OBJECT ${sources})
    target_link_libraries(decant_${folder} PRIVATE decant_internal)
    target_sources(decant_core PRIVATE $<TARGET_OBJECTS:decant_${folder}>)
    # The hot folders are compiled alike in every release build, and Highway includes a file once
    # for each instruction set, which a unity file would not survive.
    if(folder MATCHES "^(kernel|search|store)$" AND NOT DECANT_ONE_SIMD_TARGET)
      set_target_properties(decant_${folder} PROPERTIES UNITY_BUILD OFF)
    endif()
    if(folder STREQUAL picture)  # fused multiplications would round coordinates differently
      target_compile_options(decant_${folder} PRIVATE -ffp-contract=off)
    endif()
    if(folder STREQUAL kernel AND NOT DECANT_SANITIZE)
      target_compile_options(decant_${folder} PRIVATE $<$<CONFIG:Release>:-O3>)
    endif()
  endif()
endforeach()
