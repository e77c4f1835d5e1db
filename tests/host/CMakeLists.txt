cmake_minimum_required(VERSION 3.16)
project(splinelay_host_tests CXX)

set(SPLINELAY_LIBRARY "" CACHE FILEPATH "libsplinelay.a")
set(SANITIZE "" CACHE STRING "The value of -fsanitize")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
# The standard headers cost more than our own code, so each target is compiled as one file.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
add_compile_options(-g1 -Werror -fsanitize=${SANITIZE} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
add_link_options(-fsanitize=${SANITIZE})

find_package(doctest REQUIRED)
find_package(Threads REQUIRED)
add_subdirectory(../../plugin/host host)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_executable(host_tests ${sources})
target_compile_options(host_tests PRIVATE -fno-rtti -Wall -Wextra)
target_compile_definitions(host_tests PRIVATE EVERY_KEY="${CMAKE_CURRENT_SOURCE_DIR}/../schema/everything.preset.toml")
target_link_libraries(host_tests splinelay_host doctest::doctest ${SPLINELAY_LIBRARY} Threads::Threads ${CMAKE_DL_LIBS})
