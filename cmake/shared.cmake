# Links the static library into a shared one, which exports the header's functions and nothing else.
include("${CMAKE_CURRENT_LIST_DIR}/exports.cmake")

# Adds the target splinelay_shared. `link_items` are the static library and the system libraries that it needs.
function(splinelay_add_shared_library link_items link_options include_folder)
    get_property(is_supported GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
    if(NOT is_supported)
        message(FATAL_ERROR "${CMAKE_SYSTEM_NAME} has no shared libraries. Turn SPLINELAY_SHARED off.")
    endif()

    # CMake links nothing without a source. On Windows, this one also brings the C runtime that the user has chosen.
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/shared")
    file(CONFIGURE OUTPUT "${folder}/empty.c" CONTENT "typedef int splinelay_empty;\n")
    add_library(splinelay_shared SHARED "${folder}/empty.c")
    # The ABI only grows, so the file's name needs no version.
    set_target_properties(splinelay_shared PROPERTIES OUTPUT_NAME splinelay)
    target_link_libraries(splinelay_shared PRIVATE ${link_items})
    target_link_options(splinelay_shared PRIVATE ${link_options})
    target_include_directories(splinelay_shared SYSTEM INTERFACE "${include_folder}")
    target_compile_definitions(splinelay_shared INTERFACE SPLINELAY_SHARED)

    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${include_folder}/splinelay.h")
    splinelay_exports(names)
    if(WIN32)
        set(list_file "${folder}/exports.def")
        list(JOIN names "\n" text)
        set(text "EXPORTS\n${text}\n")
        target_sources(splinelay_shared PRIVATE "${list_file}")
    elseif(APPLE)
        set(list_file "${folder}/exports.txt")
        list(JOIN names "\n_" text)
        set(text "_${text}\n")
        target_link_options(splinelay_shared PRIVATE "SHELL:-Xlinker -exported_symbols_list -Xlinker \"${list_file}\"")
    else()
        set(list_file "${folder}/exports.map")
        list(JOIN names ";\n" text)
        set(text "{\nglobal:\n${text};\nlocal: *;\n};\n")
        # Unlike the other two lists, this takes nothing out of an archive. The sealed one is a single object, so asking
        # for one name takes it all.
        target_link_options(splinelay_shared PRIVATE "SHELL:-Xlinker \"--version-script=${list_file}\""
            LINKER:--undefined=splinelay_version,--no-undefined)
    endif()
    file(CONFIGURE OUTPUT "${list_file}" CONTENT "${text}")
    set_property(TARGET splinelay_shared APPEND PROPERTY LINK_DEPENDS "${list_file}")
endfunction()
