# Gives splinelay::splinelay and splinelay::host to add_subdirectory and FetchContent, and installs them for
# find_package and pkg-config. See docs/install.md.
cmake_minimum_required(VERSION 3.21...3.25)

file(STRINGS Cargo.toml version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(splinelay VERSION ${version} DESCRIPTION "Lays meshes along splines, for game engines" LANGUAGES NONE)

set(SPLINELAY_RUST_TARGET "" CACHE STRING "Rust's name for the platform. Empty follows CMake's toolchain")
set(SPLINELAY_BUILT "" CACHE PATH "A folder where cargo has already built the library")
option(SPLINELAY_INSTALL "Install Splinelay's library, headers and package files" ${PROJECT_IS_TOP_LEVEL})
option(SPLINELAY_SHARED "Make Splinelay a shared library, in place of a static one" OFF)

# Nothing here is C, but a compiler tells us the platform and brings the linker.
if(SPLINELAY_SHARED OR NOT CMAKE_SIZEOF_VOID_P)
    enable_language(C)
endif()

include(cmake/rust.cmake)
include(cmake/platform.cmake)
include(cmake/shared.cmake)
include(cmake/targets.cmake)

splinelay_find_rust()
set(rust_targets "${SPLINELAY_RUST_TARGET}")
if(NOT rust_targets)
    splinelay_rust_targets(rust_targets "${rust_host}")
endif()
foreach(rust_target IN LISTS rust_targets)
    splinelay_system_libraries(system_libraries ${rust_target})
    splinelay_library_name(library_name ${rust_target})
    splinelay_link_options(link_options ${rust_target})
endforeach()
message(STATUS "Splinelay ${PROJECT_VERSION}: building for ${rust_targets}")

set(library "${PROJECT_BINARY_DIR}/${library_name}")
if(SPLINELAY_SHARED)
    # On Windows, the import library has the static one's name.
    set(library "${PROJECT_BINARY_DIR}/static/${library_name}")
endif()
# Only cargo knows what is out of date, so this always runs. It leaves an unchanged library untouched.
add_custom_target(splinelay_library
    COMMAND "${CMAKE_COMMAND}"
        "-DOUTPUT=${library}" "-DRUST_TARGET=${rust_targets}" "-DBUILT=${SPLINELAY_BUILT}"
        "-DSPLINELAY_CARGO=${SPLINELAY_CARGO}" "-DDEFAULT_CARGO_TARGET_DIR=${PROJECT_BINARY_DIR}/cargo"
        "-DAR=${CMAKE_AR}" -P "${PROJECT_SOURCE_DIR}/cmake/library.cmake"
    BYPRODUCTS "${library}"
    COMMENT "Building Splinelay with cargo"
    USES_TERMINAL VERBATIM)

if(SPLINELAY_SHARED)
    splinelay_add_shared_library("${library};${system_libraries}" "${link_options}" "${PROJECT_SOURCE_DIR}/include")
    add_dependencies(splinelay_shared splinelay_library)
    add_library(splinelay::splinelay ALIAS splinelay_shared)
elseif(NOT TARGET splinelay::splinelay)
    splinelay_import_static("${library}" "${PROJECT_SOURCE_DIR}/include" "${system_libraries}" "${link_options}")
    add_dependencies(splinelay::splinelay splinelay_library)
endif()
splinelay_add_host("${PROJECT_SOURCE_DIR}/plugin/host")

if(PROJECT_IS_TOP_LEVEL OR SPLINELAY_INSTALL)
    set_target_properties(splinelay_library PROPERTIES EXCLUDE_FROM_ALL OFF)
endif()
if(SPLINELAY_INSTALL)
    include(cmake/install.cmake)
endif()
