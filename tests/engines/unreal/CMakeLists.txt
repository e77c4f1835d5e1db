# Builds the staged plugin against the stand-in, as an editor with the tests and as a game without them.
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

add_library(game OBJECT ${runtime_sources})
target_compile_definitions(game PRIVATE WITH_EDITOR=0 WITH_EDITORONLY_DATA=0 WITH_DEV_AUTOMATION_TESTS=0)

add_library(plugin OBJECT ${runtime_sources} ${editor_sources} ${landscape_sources})
target_compile_definitions(plugin PUBLIC ${with_editor})
target_compile_options(plugin PUBLIC -g1 -fsanitize=address)
target_link_options(plugin PUBLIC -fsanitize=address)

foreach(target game plugin)
    target_include_directories(${target} PRIVATE ${third_party}/include)
    target_compile_options(${target} PRIVATE -fno-exceptions)
endforeach()

# The edit layers' calls differ between engine versions. The tests run those of the newest, and these must compile.
foreach(minor 3 5 6)
    add_library(edit_layer_5_${minor} OBJECT ${landscape}/Private/SplinelayEditLayer.cpp)
    target_compile_definitions(edit_layer_5_${minor} PRIVATE ${with_editor} ENGINE_MINOR_VERSION=${minor})
endforeach()

set_source_files_properties(cases/Main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_executable(unreal_tests ${cases})
target_compile_definitions(unreal_tests PRIVATE
    EVERY_KEY="${CMAKE_CURRENT_SOURCE_DIR}/../../schema/everything.preset.toml"
    STYLES="${CMAKE_CURRENT_SOURCE_DIR}/../../../examples/styles")
target_include_directories(unreal_tests PRIVATE ${third_party}/include)
target_link_libraries(unreal_tests plugin doctest::doctest nlohmann_json::nlohmann_json
    ${third_party}/lib/Linux/libsplinelay.a dl m pthread rt util)
