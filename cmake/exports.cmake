# Sets `result` to the names of the header's functions, which are all that the library gives to a program.
function(splinelay_exports result)
    file(READ "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../include/splinelay.h" header)
    string(REGEX REPLACE "//[^\n]*" "" header "${header}")
    string(REGEX MATCHALL "splinelay_[a-z0-9_]+\\(" names "${header}")
    list(TRANSFORM names REPLACE "\\(" "")
    set(${result} "${names}" PARENT_SCOPE)
endfunction()
