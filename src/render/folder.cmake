# Every file in a subfolder is an asset, which the library includes as "<file name>.inc".
file(GLOB assets CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/*/*")
foreach(asset IN LISTS assets)
  dice_embed("${asset}")
endforeach()

# The modules of the replay page's script, as the initialisers of a table of names and sources.
file(GLOB modules RELATIVE "${CMAKE_CURRENT_LIST_DIR}/page" "${CMAKE_CURRENT_LIST_DIR}/page/*.js")
list(TRANSFORM modules REPLACE ".+" "{\"\\0\",\n#include \"\\0.inc\"\n},\n")
list(JOIN modules "" table)
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/embedded/page_modules.inc" CONTENT "@table@" @ONLY)
