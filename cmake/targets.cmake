# The targets that users link, defined alike from the sources and from an installed package.

# One optimised library serves every configuration: unoptimised kernels are too slow to work with.
function(splinelay_import_static library include_folder system_libraries link_options)
    add_library(splinelay::splinelay STATIC IMPORTED GLOBAL)
    set_target_properties(splinelay::splinelay PROPERTIES
        IMPORTED_LOCATION "${library}"
        INTERFACE_INCLUDE_DIRECTORIES "${include_folder}"
        INTERFACE_LINK_LIBRARIES "${system_libraries}"
        INTERFACE_LINK_OPTIONS "${link_options}")
endfunction()

# Only Windows reads `import_library`.
function(splinelay_import_shared library import_library include_folder)
    add_library(splinelay::splinelay SHARED IMPORTED GLOBAL)
    set_target_properties(splinelay::splinelay PROPERTIES
        IMPORTED_LOCATION "${library}"
        IMPORTED_IMPLIB "${import_library}"
        INTERFACE_INCLUDE_DIRECTORIES "${include_folder}"
        INTERFACE_COMPILE_DEFINITIONS SPLINELAY_SHARED)
endfunction()

# The host layer passes standard C++ types, so the user's own compiler builds it, and only if it is linked.
function(splinelay_add_host host_folder)
    if(CMAKE_CXX_COMPILER_LOADED AND NOT TARGET splinelay::host)
        add_subdirectory("${host_folder}" "${CMAKE_CURRENT_BINARY_DIR}/splinelay-host" EXCLUDE_FROM_ALL)
        set_property(TARGET splinelay_host APPEND PROPERTY LINK_LIBRARIES splinelay::splinelay)
        set_property(TARGET splinelay_host APPEND PROPERTY INTERFACE_LINK_LIBRARIES splinelay::splinelay)
        add_library(splinelay::host ALIAS splinelay_host)
    endif()
endfunction()
