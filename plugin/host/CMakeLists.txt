# The host layer as a static library. Whoever adds this folder also links libsplinelay.a.
cmake_minimum_required(VERSION 3.16)
project(splinelay_host CXX)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(splinelay_host STATIC ${sources})
target_include_directories(splinelay_host PUBLIC include ../../include)
target_compile_features(splinelay_host PUBLIC cxx_std_17)
set_target_properties(splinelay_host PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
if(MSVC)
    # Without this, a std::mutex from Visual Studio 17.10 or later crashes on a player's older C++ runtime.
    target_compile_definitions(splinelay_host PRIVATE _DISABLE_CONSTEXPR_MUTEX_CONSTRUCTOR)
else()
    target_compile_options(splinelay_host PRIVATE -fno-exceptions -fno-rtti -Wall -Wextra -Wshadow -Wconversion)
endif()
