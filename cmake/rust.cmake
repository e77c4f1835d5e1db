# Finds Rust, and asks it about a target.

# Runs a command, and sets `output` to what it printed. Its errors go to the terminal.
function(splinelay_run)
    execute_process(COMMAND ${ARGV} WORKING_DIRECTORY "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/.."
        OUTPUT_VARIABLE output OUTPUT_STRIP_TRAILING_WHITESPACE ENCODING UTF-8 RESULT_VARIABLE result)
    if(NOT result EQUAL 0)
        message(FATAL_ERROR "${ARGV0} failed: ${result}")
    endif()
    set(output "${output}" PARENT_SCOPE)
endfunction()

# Sets SPLINELAY_CARGO, `rustc`, `rust_host`, and `rust_tools`, the folder of Rust's own linker and LLVM tools.
function(splinelay_find_rust)
    # An IDE may not have the PATH of a shell, so rustup's own folders are tried too.
    find_program(SPLINELAY_CARGO cargo DOC "The cargo that builds Splinelay" NO_CMAKE_FIND_ROOT_PATH
        PATHS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin")
    get_filename_component(cargo_folder "${SPLINELAY_CARGO}" DIRECTORY)
    find_program(found_rustc NAMES $ENV{RUSTC} rustc HINTS "${cargo_folder}"
        NO_CACHE NO_CMAKE_PATH NO_CMAKE_ENVIRONMENT_PATH NO_CMAKE_FIND_ROOT_PATH)
    if(NOT SPLINELAY_CARGO OR NOT found_rustc)
        message(FATAL_ERROR "Splinelay is built with Rust, but cargo or rustc was not found. Install Rust from "
            "https://rustup.rs, or set SPLINELAY_CARGO to the path of cargo. A release archive needs no Rust.")
    endif()
    set(rustc "${found_rustc}" PARENT_SCOPE)

    splinelay_run("${found_rustc}" -vV)
    string(REGEX MATCH "host: ([^\r\n]+)" _ "${output}")
    set(rust_host "${CMAKE_MATCH_1}" PARENT_SCOPE)
    splinelay_run("${found_rustc}" --print target-libdir)
    cmake_path(SET tools NORMALIZE "${output}/../bin")
    set(rust_tools "${tools}" PARENT_SCOPE)
endfunction()

function(splinelay_library_name result rust_target)
    if(rust_target MATCHES "msvc$")
        set(${result} splinelay.lib PARENT_SCOPE)
    else()
        set(${result} libsplinelay.a PARENT_SCOPE)
    endif()
endfunction()

# What Rust's standard library needs on the target; our crates add nothing. The list changes between versions of
# Rust, so an empty library is built to learn it.
function(splinelay_system_libraries result rust_target)
    set(probe "${CMAKE_CURRENT_BINARY_DIR}/probe")
    file(WRITE "${probe}/empty.rs" "")
    execute_process(
        COMMAND "${rustc}" --target ${rust_target} --crate-type staticlib --color never --print native-static-libs
            --out-dir "${probe}" "${probe}/empty.rs"
        WORKING_DIRECTORY "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/.." ERROR_VARIABLE notes RESULT_VARIABLE status)
    file(REMOVE_RECURSE "${probe}")
    if(NOT status EQUAL 0)
        message(FATAL_ERROR "Rust cannot build for ${rust_target}. If that is the right target, run:\n"
            "  rustup target add ${rust_target}\nOtherwise set SPLINELAY_RUST_TARGET. rustc said:\n${notes}")
    endif()
    string(REGEX MATCH "native-static-libs: ([^\r\n]*)" _ "${notes}")
    string(REPLACE " " ";" libraries "${CMAKE_MATCH_1}")
    list(TRANSFORM libraries REPLACE "^-l|\\.lib$" "")
    # The C runtime and the unwinder are the user's choice, such as /MT or -static.
    list(FILTER libraries EXCLUDE REGEX "^(/defaultlib:.*|c|gcc_s|gcc_eh|unwind|System)$")
    list(REMOVE_DUPLICATES libraries)
    set(${result} "${libraries}" PARENT_SCOPE)
endfunction()
