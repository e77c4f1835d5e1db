cmake_minimum_required(VERSION 3.21)
project(village CXX)

# Two folders up is a checkout, or else an unpacked release archive.
cmake_path(SET root NORMALIZE "${PROJECT_SOURCE_DIR}/../..")
if(EXISTS "${root}/CMakeLists.txt")
    add_subdirectory("${root}" splinelay)
else()
    find_package(splinelay REQUIRED PATHS "${root}")
endif()
# As one file, the host layer compiles in a third of the time.
set_target_properties(splinelay_host PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

find_path(IRRLICHT_INCLUDE irrlicht.h PATH_SUFFIXES irrlicht REQUIRED)
add_executable(village main.cpp)
target_include_directories(village SYSTEM PRIVATE "${IRRLICHT_INCLUDE}")
target_compile_definitions(village PRIVATE "EXAMPLES_FOLDER=\"${root}examples/\"")
target_link_libraries(village PRIVATE splinelay::host Irrlicht tinygltf stb)
