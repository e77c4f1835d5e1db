# Every Rust static library carries Rust's runtime under the same global names. Two in one program then clash, or
# quietly share one allocator. Sealing makes our copy private. Part of library.cmake.
include("${CMAKE_CURRENT_LIST_DIR}/exports.cmake")

set(sealed_by_renaming "-windows-|-apple-")

# Writes the sealed `input` to `library`, whose folder is scratch space. Clears `all_sealed` if tools were missing.
function(seal rust_target input library)
    cmake_path(GET library PARENT_PATH scratch)
    if(rust_target MATCHES "^wasm")
        file(COPY_FILE "${input}" "${library}")
    elseif(rust_target MATCHES "${sealed_by_renaming}")
        seal_by_renaming()
    else()
        seal_by_partial_link()
    endif()
    set(all_sealed ${all_sealed} PARENT_SCOPE)
endfunction()

# Sets `variable`, unless the caller of the script did, to the first of the names that Rust or the PATH has.
function(find_tool variable)
    if(NOT ${variable})
        find_program(tool NAMES ${ARGN} HINTS "${rust_tools}" "${rust_tools}/gcc-ld" NO_CACHE)
        if(NOT tool)
            list(JOIN ARGN " or " names)
            message(FATAL_ERROR "Splinelay needs ${names} to seal its library. Install binutils, or run "
                "`rustup component add llvm-tools`.")
        endif()
        set(${variable} "${tool}" PARENT_SCOPE)
    endif()
endfunction()

# ELF: links everything into one object, in which only the header's functions stay global.
function(seal_by_partial_link)
    if(rust_target STREQUAL rust_host)
        find_tool(LD ld.bfd ld.lld)
        find_tool(OBJCOPY objcopy rust-objcopy llvm-objcopy)
        find_tool(AR ar llvm-ar)
    else()
        # The system's binutils know only its own processor.
        find_tool(LD ld.lld)
        find_tool(OBJCOPY rust-objcopy llvm-objcopy)
        find_tool(AR llvm-ar ar)
    endif()

    splinelay_exports(exports)
    list(TRANSFORM exports PREPEND --undefined=)
    set(options -r --strip-debug)
    splinelay_run("${LD}" --version)
    if(output MATCHES "^GNU ld")
        # These drop what no export uses, and keep the rest apart for the user's linker to drop. In lld they would
        # harm the unwind tables.
        list(APPEND options --gc-sections --unique)
    endif()
    splinelay_run("${LD}" ${options} ${exports} "${input}" -o "${scratch}/splinelay.o")

    if(OBJCOPY MATCHES "rust-objcopy$")
        # rustc tells it where LLVM's library is, and so must we.
        set(llvm "${rust_tools}/../../..")
        list(PREPEND OBJCOPY "${CMAKE_COMMAND}" -E env "LD_LIBRARY_PATH=${llvm}" "DYLD_FALLBACK_LIBRARY_PATH=${llvm}")
    endif()
    # Linkers merge section groups by name, even local ones. Left in its group, our pointer to the routine that
    # catches panics would be merged with another library's. Functions keep their names, for profilers.
    splinelay_run(${OBJCOPY} --wildcard --keep-global-symbol=splinelay_* --remove-section=.group
        --remove-section=.llvmbc --remove-section=.llvmcmd --remove-section=.llvm_addrsig
        --strip-debug --strip-unneeded --keep-symbol=_ZN* --keep-symbol=_R* "${scratch}/splinelay.o")
    splinelay_run("${AR}" rcsD "${library}" "${scratch}/splinelay.o")
endfunction()

# Windows has no partial link, and Apple's needs a Mac. There fat LTO has put all of Rust's runtime into one object
# and made nearly all of it local. The few names that are still global get our prefix.
function(seal_by_renaming)
    file(COPY_FILE "${input}" "${library}")
    foreach(tool ar nm objcopy)
        find_program(llvm_${tool} llvm-${tool} PATHS "${rust_tools}" NO_DEFAULT_PATH NO_CACHE)
        if(NOT llvm_${tool})
            message(NOTICE "Splinelay's library is not sealed. That matters only beside another Rust static "
                "library; for that, run `rustup component add llvm-tools` and build again.")
            set(all_sealed FALSE PARENT_SCOPE)
            return()
        endif()
    endforeach()

    splinelay_run("${llvm_ar}" t "${library}")
    if(output MATCHES "(^|\n)std-")
        message(FATAL_ERROR "${input} cannot be sealed: build it with CARGO_PROFILE_RELEASE_LTO=fat.")
    endif()
    string(REGEX MATCH "[^\r\n]+" member "${output}")
    set(object "${scratch}/${member}")
    splinelay_run("${llvm_ar}" x "--output=${scratch}" "${library}" "${member}")

    splinelay_run("${llvm_nm}" --extern-only --defined-only --format=just-symbols "${object}")
    string(REGEX MATCHALL "[^\r\n]+" renames "${output}")
    list(FILTER renames INCLUDE REGEX "^_?(rust_|_ZN|_R)")
    list(TRANSFORM renames REPLACE "(.+)" "--redefine-sym=\\1=splinelay_private_\\1")
    splinelay_run("${llvm_objcopy}" ${renames} "${object}")
    splinelay_run("${llvm_ar}" rs "${library}" "${object}")
endfunction()
