# Installs the package. Its files find each other by relative paths, so the folder can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(library_folder "${CMAKE_INSTALL_LIBDIR}")
set(include_folder "${CMAKE_INSTALL_INCLUDEDIR}")
set(host_folder "${CMAKE_INSTALL_DATADIR}/splinelay/host")
set(package_folder "${library_folder}/cmake/splinelay")
set(generated "${PROJECT_BINARY_DIR}/package")

install(FILES "${library}" DESTINATION "${library_folder}")
install(FILES include/splinelay.h DESTINATION "${include_folder}")
install(DIRECTORY plugin/host/ DESTINATION "${host_folder}")
install(FILES LICENSE-APACHE LICENSE-MIT DESTINATION "${CMAKE_INSTALL_DATADIR}/splinelay")

configure_package_config_file(cmake/splinelay-config.cmake.in "${generated}/splinelay-config.cmake"
    INSTALL_DESTINATION "${package_folder}" PATH_VARS library_folder include_folder host_folder)
# The header only grows, so every later release serves.
write_basic_package_version_file("${generated}/splinelay-config-version.cmake" COMPATIBILITY AnyNewerVersion)
install(FILES "${generated}/splinelay-config.cmake" "${generated}/splinelay-config-version.cmake" cmake/targets.cmake
    DESTINATION "${package_folder}")

file(RELATIVE_PATH include_from_library "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(TRANSFORM system_libraries PREPEND -l OUTPUT_VARIABLE system_flags)
list(JOIN system_flags " " system_flags)
configure_file(cmake/splinelay.pc.in "${generated}/splinelay.pc" @ONLY)
install(FILES "${generated}/splinelay.pc" DESTINATION "${library_folder}/pkgconfig")
