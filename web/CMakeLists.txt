# The core as WebAssembly, for the page's worker. web/build drives this.
file(GLOB sources CONFIGURE_DEPENDS bridge/*.cpp)
add_executable(decant_web ${sources})
set_target_properties(decant_web PROPERTIES OUTPUT_NAME core)
target_compile_options(decant_web PRIVATE -Oz)
# Nothing is formatted by locale or as a long double, and the code for them is large.
target_compile_definitions(decant_internal INTERFACE FMT_STATIC_THOUSANDS_SEPARATOR=0
                                                     FMT_USE_LONG_DOUBLE=0)
target_link_libraries(decant_web PRIVATE decant_core decant_internal embind)
target_link_options(decant_web PRIVATE
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker -sFILESYSTEM=0 -sWASM_BIGINT
  -sDYNAMIC_EXECUTION=0  # the page forbids eval
  # A browser optimises whole functions, and only for their next call, so small ones warm up sooner.
  -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=20
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB
  -sSTACK_SIZE=8MB)      # as a native thread has, for deeply nested rules
