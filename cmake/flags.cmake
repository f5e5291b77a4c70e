# Compiler settings for this directory and those below it. None of them reaches a parent project.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)  # with CMAKE_UNITY_BUILD, a folder is one file
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-Wno-restrict)  # GCC 12 warns wrongly inside std::string
endif()

if(EMSCRIPTEN)
  add_compile_options(-msimd128 -fwasm-exceptions)
  add_link_options(-msimd128 -fwasm-exceptions)
  add_compile_definitions(HWY_COMPILE_ONLY_STATIC)
else()
  # The Python module links the library. Hidden symbols keep calls inside it direct.
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_CXX_VISIBILITY_PRESET hidden)
  set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
endif()

if(DECANT_ONE_SIMD_TARGET)
  add_compile_options(-march=native)
  add_compile_definitions(HWY_COMPILE_ONLY_STATIC)
endif()

if(DECANT_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1")  # asserts stay on
  add_compile_definitions(_GLIBCXX_ASSERTIONS DECANT_SANITIZED)
  add_compile_options(-fsanitize=${DECANT_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${DECANT_SANITIZE})
endif()

if(DECANT_BUILD_FUZZERS)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
