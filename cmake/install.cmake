# Installs the package. Its files find each other by relative paths, so the folder can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(library_folder "${CMAKE_INSTALL_LIBDIR}")
set(include_folder "${CMAKE_INSTALL_INCLUDEDIR}")
set(host_folder "${CMAKE_INSTALL_DATADIR}/splinelay/host")
set(package_folder "${library_folder}/cmake/splinelay")
set(generated "${PROJECT_BINARY_DIR}/package")

set(shared_folder "${library_folder}")
if(SPLINELAY_SHARED)
    set(is_shared 1)
    set(shared_name "${CMAKE_SHARED_LIBRARY_PREFIX}splinelay${CMAKE_SHARED_LIBRARY_SUFFIX}")
    set(import_name "${CMAKE_IMPORT_LIBRARY_PREFIX}splinelay${CMAKE_IMPORT_LIBRARY_SUFFIX}")
    if(WIN32)
        set(shared_folder "${CMAKE_INSTALL_BINDIR}")
    endif()
    # The package names one file, whatever suffix the user's project gives to its libraries in Debug.
    set_target_properties(splinelay_shared PROPERTIES DEBUG_POSTFIX "")
    install(TARGETS splinelay_shared)
    set(compile_flags -DSPLINELAY_SHARED)
    set(link_flags "")
else()
    set(is_shared 0)
    install(FILES "${library}" DESTINATION "${library_folder}")
    set(compile_flags "")
    list(TRANSFORM system_libraries PREPEND -l OUTPUT_VARIABLE link_flags)
    string(REPLACE LINKER: -Wl, dropping_flags "${link_options}")
    string(JOIN " " link_flags ${link_flags} ${dropping_flags})
endif()
install(FILES include/splinelay.h DESTINATION "${include_folder}")
install(DIRECTORY plugin/host/ DESTINATION "${host_folder}")
install(FILES LICENSE-APACHE LICENSE-MIT DESTINATION "${CMAKE_INSTALL_DATADIR}/splinelay")

configure_package_config_file(cmake/splinelay-config.cmake.in "${generated}/splinelay-config.cmake"
    INSTALL_DESTINATION "${package_folder}" PATH_VARS library_folder shared_folder include_folder host_folder)
# The header only grows, so every later release serves.
write_basic_package_version_file("${generated}/splinelay-config-version.cmake" COMPATIBILITY AnyNewerVersion)
install(FILES "${generated}/splinelay-config.cmake" "${generated}/splinelay-config-version.cmake" cmake/targets.cmake
    DESTINATION "${package_folder}")

file(RELATIVE_PATH include_from_library "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/splinelay.pc.in "${generated}/splinelay.pc" @ONLY)
install(FILES "${generated}/splinelay.pc" DESTINATION "${library_folder}/pkgconfig")
