# shellcheck shell=bash disable=SC2154 # `run` sets $root and $scratch.
# Builds the shared library, and uses it in each way.

# The program must load the library, and hold none of its code.
check_shared_fence() {
    check_fence "$1"
    readelf --dynamic "$1" | grep -F 'Shared library: [libsplinelay.so]'
    nm "$1" | grep ' U splinelay_world_create$'
}

install_a_shared_library() {
    ln -s "$root" splinelay
    cmake -S splinelay -B splinelay-build -DSPLINELAY_BUILT="$SPLINELAY_BUILT" -DCMAKE_INSTALL_LIBDIR=lib
    follow "A shared library"
    mv installed "$prefix"
    [[ -z $(find "$prefix" -name '*.a') ]]
    check_exports "$prefix/lib/libsplinelay.so" "$prefix/include/splinelay.h" --dynamic
    strip "$prefix/lib/libsplinelay.so" -o stripped.so
    echo "figure: the shared library, stripped, is $(stat -c %s stripped.so) bytes"
}

find_the_shared_library() {
    ln -s "$prefix" splinelay
    write_project
    follow CMake
    check_shared_fence build/fence

    export PKG_CONFIG_PATH=$PWD/splinelay/lib/pkgconfig
    pkg-config --cflags splinelay | grep -F -- -DSPLINELAY_SHARED
    follow pkg-config
    LD_LIBRARY_PATH=$prefix/lib check_shared_fence ./fence

    # A program that hides all the names that it declares still finds the library's.
    { echo '#include <stdio.h>' && echo '#include <stdlib.h>' && echo '#pragma GCC visibility push(hidden)'; } >hidden.h
    pkg-config --cflags --libs splinelay | xargs cc -include hidden.h fence.c -o hiding
    LD_LIBRARY_PATH=$prefix/lib check_fence ./hiding
}

# The project has only C++, and asks for warnings as errors.
add_the_shared_library() {
    ln -s "$root" splinelay
    write_project "From a checkout"
    sed -i -e 's/ C CXX)/ CXX)\nadd_compile_options(-Wall -Wextra -Werror)/' -e 's/fence\.c/fence.cpp/' CMakeLists.txt
    printf '#include <splinelay.h>\n#include <cstdio>\nint main() { std::puts(splinelay_version()); }\n' >fence.cpp
    cmake -S . -B build -DSPLINELAY_SHARED=ON -DSPLINELAY_BUILT="$SPLINELAY_BUILT"
    cmake --build build
    [[ "splinelay $(build/fence)" == "$("$SPLINELAY_BUILT/splinelay" --version)" ]]
    readelf --dynamic build/fence | grep -F 'Shared library: [libsplinelay.so]'
}

test_shared() {
    local prefix="$scratch/a shared préfix"
    step install_a_shared_library
    step find_the_shared_library
    step add_the_shared_library
}
