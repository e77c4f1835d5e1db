# Builds the staged plugin against the stand-in, as two versions of the editor with the tests, and as a game without them.
cmake_minimum_required(VERSION 3.16)
project(splinelay_unreal_tests CXX)

set(PLUGIN "" CACHE PATH "The staged plugin")
set(GENERATED "" CACHE PATH "What header_tool.py wrote")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Unreal joins a module's files too, so their private names must not clash.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

find_package(doctest REQUIRED)
find_package(nlohmann_json REQUIRED)

set(runtime ${PLUGIN}/Source/SplinelayRuntime)
set(editor ${PLUGIN}/Source/SplinelayEditor)
set(landscape ${PLUGIN}/Source/SplinelayLandscape)
set(third_party ${PLUGIN}/Source/ThirdParty/Splinelay)
file(GLOB_RECURSE runtime_sources CONFIGURE_DEPENDS ${runtime}/*.cpp)
file(GLOB_RECURSE editor_sources CONFIGURE_DEPENDS ${editor}/*.cpp)
file(GLOB_RECURSE landscape_sources CONFIGURE_DEPENDS ${landscape}/*.cpp)
file(GLOB cases CONFIGURE_DEPENDS cases/*.cpp)

include_directories(stand_in ${GENERATED} ${runtime}/Public ${editor}/Public)
add_compile_definitions(SPLINELAYRUNTIME_API= SPLINELAYEDITOR_API= _GLIBCXX_ASSERTIONS)
add_compile_options(-Werror -Wall -Wextra -Wshadow -Wundef -Wno-unused-parameter)
# header_tool.py defaults == for every struct. It is rightly deleted in one that holds an FTransform, which has none.
add_compile_options(-Wno-defaulted-function-deleted)
set(with_editor WITH_EDITOR=1 WITH_EDITORONLY_DATA=1 WITH_DEV_AUTOMATION_TESTS=1)

# The host layer knows no engine, so both editors share it. The game joins it with the module's files, as Unreal does.
set(host_sources ${runtime_sources})
list(FILTER host_sources INCLUDE REGEX /Private/Host/)
set(plugin_sources ${runtime_sources} ${editor_sources} ${landscape_sources})
list(REMOVE_ITEM plugin_sources ${host_sources})

# The cases take longest to compile, so they start first.
set_source_files_properties(cases/Main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_library(cases OBJECT ${cases})
target_compile_definitions(cases PRIVATE
    EVERY_KEY="${CMAKE_CURRENT_SOURCE_DIR}/../../schema/everything.preset.toml"
    EXAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/../../../examples"
    STYLES="${CMAKE_CURRENT_SOURCE_DIR}/../../../examples/styles")
target_link_libraries(cases doctest::doctest nlohmann_json::nlohmann_json)

add_library(game OBJECT ${runtime_sources})
target_compile_definitions(game PRIVATE WITH_EDITOR=0 WITH_EDITORONLY_DATA=0 WITH_DEV_AUTOMATION_TESTS=0)
add_library(host OBJECT ${host_sources})
add_library(plugin OBJECT ${plugin_sources})
add_library(plugin_5_3 OBJECT ${plugin_sources})
target_compile_definitions(plugin_5_3 PRIVATE ENGINE_MINOR_VERSION=3)

foreach(target game host plugin plugin_5_3 cases)
    target_include_directories(${target} PRIVATE ${third_party}/include)
endforeach()
foreach(target game host plugin plugin_5_3)
    target_compile_options(${target} PRIVATE -fno-exceptions)
endforeach()
foreach(target plugin plugin_5_3 cases)
    target_compile_definitions(${target} PRIVATE ${with_editor})
endforeach()
foreach(target host plugin cases)
    target_compile_options(${target} PRIVATE -g1 -fsanitize=address)
endforeach()

# The edit layers' calls differ in the versions between, too. These must compile.
foreach(minor 5 6)
    add_library(edit_layer_5_${minor} OBJECT ${landscape}/Private/SplinelayEditLayer.cpp)
    target_compile_definitions(edit_layer_5_${minor} PRIVATE ${with_editor} ENGINE_MINOR_VERSION=${minor})
endforeach()

# The same cases drive the plugin as it is compiled for the newest version, and for the oldest.
foreach(version "" _5_3)
    add_executable(unreal_tests${version})
    target_link_options(unreal_tests${version} PRIVATE -fsanitize=address)
    target_link_libraries(unreal_tests${version} cases plugin${version} host
        ${third_party}/lib/Linux/libsplinelay.a dl m pthread rt util)
endforeach()
