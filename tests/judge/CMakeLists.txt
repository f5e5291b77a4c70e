# These two solve problems by plain search, and so take longer to run than to compile.
if(DECANT_SANITIZE)
  set_source_files_properties(brute_force.cpp by_hand.cpp TARGET_DIRECTORY judge_test
                              PROPERTIES COMPILE_OPTIONS -O1 SKIP_UNITY_BUILD_INCLUSION ON)
endif()
