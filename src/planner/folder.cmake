dice_embed(${CMAKE_CURRENT_LIST_DIR}/weights.txt)
