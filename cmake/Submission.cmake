# The target `submission` writes the planner as one file for the contest's judge (docs/install.md).

if(PROJECT_IS_TOP_LEVEL)
  add_custom_target(submission
    COMMAND python3 ${PROJECT_SOURCE_DIR}/scripts/amalgamate.py
            ${PROJECT_SOURCE_DIR}/src/submission/main.cpp ${PROJECT_BINARY_DIR}/embedded
            ${PROJECT_BINARY_DIR}/submission/main.cpp
    VERBATIM)
endif()
