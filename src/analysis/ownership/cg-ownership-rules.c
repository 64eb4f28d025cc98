#include "analysis/ownership/cg-ownership-rules.h"

/* clang-format off */
const CgOwnershipRule cg_ownership_rules[] = {
  /* The kernel. */
  { CG_TRAIT_OBJECT, CG_OWNER_KERNEL,
    "[kernel*|[vmlinux]|<vmlinux>|[guest.kernel*|/lib/modules/*|/usr/lib/modules/*|/proc/kcore", FALSE },
  { CG_TRAIT_LIBRARY, CG_OWNER_KERNEL,
    "vmlinux*|*.ko|*.ko.xz|*.ko.zst|ntoskrnl.exe|kernel.kallsyms", FALSE },

  /* Plumbing: what starts a program or a thread, or only passes a call on. */
  { CG_TRAIT_NAME, CG_OWNER_RUNTIME,
    "_start|__libc_start_main*|__libc_start_call_main|(below main)|__clone*|clone3|"
    "__GI___clone*|start_thread|_pthread_start|thread_start|execute_native_thread_routine|"
    "gomp_thread_start|GOMP_parallel|__kmp_invoke_*|__kmp_launch_*|__kmp_fork_call|"
    "__kmpc_fork_call|g_thread_proxy|BaseThreadInitThunk|RtlUserThreadStart|"
    "__scrt_common_main*|mainCRTStartup|std::thread::_State_impl|std::thread::_Invoker|"
    "std::__invoke*|std::invoke|std::_Function_handler|std::function|std::_Bind|"
    "std::__1::__invoke*|std::__1::__thread_proxy|std::__1::__function::*|__invoke|"
    "__invoke_impl|__invoke_r|_M_invoke|_M_run|std::rt::*|std::panicking::try*|"
    "std::panicking::catch_unwind*|std::panic::catch_unwind*|"
    "std::sys::backtrace::__rust_begin*|std::sys_common::backtrace::__rust_begin*|"
    "__rust_begin_short_backtrace|__rust_try|__rust_maybe_catch_panic|core::ops::function::*|"
    "core::panic::unwind_safe::*|std::thread::Builder::spawn*|"
    "std::sys::pal::unix::thread::Thread::new*|std::sys::unix::thread::Thread::new*|"
    "runtime.main|runtime.goexit*|runtime.mstart*|runtime.rt0_go|testing.tRunner|"
    "java.lang.Thread.run*|java/lang/Thread.run*|java.lang.reflect.Method.invoke|"
    "jdk.internal.reflect.*|java.lang.invoke.*|call_stub|Py_BytesMain|Py_RunMain|pymain_*|"
    "node::Start*|(root)|<root>|<program root>|<thread root>|<main thread>|"
    "<application thread>|Builtins_CEntry*|Builtins_JSEntry*|Builtins_InterpreterEntry*|"
    "Builtins_CallApiCallback*|<built-in method builtins.exec>", TRUE },
  { CG_TRAIT_FILE, CG_OWNER_RUNTIME,
    "node:internal/main/*|node:internal/modules/*|runpy.py|*/runpy.py|<frozen runpy>", TRUE },

  /* Names that are reserved, in whichever file or binary they turn up. */
  { CG_TRAIT_NAME, CG_OWNER_RUNTIME,
    "runtime.*|runtime/*|internal/runtime/*|type:.*|type..*|v8::*|node::*|Builtins_*|Builtin:*|"
    "BytecodeHandler:*|Stub:*|(program)|(idle)|(V8 API)|(garbage collector)|_PyEval_*|PyEval_*|"
    "_PyObject_*|_PyFunction_*|zend_*|ZEND_*|_dl_*|__cxa_*|_Unwind_*|__gxx_*|__tls_get_addr*|"
    "__asan*|__tsan*|__sanitizer*|__kmp*|GOMP_*|gomp_*|alloc_new_heap|_int_new_arena|arena_get2|"
    "<no activity>|<partial call paths>|"
    "<omp *|<gpu *", FALSE },
  { CG_TRAIT_NAME, CG_OWNER_LIBRARY,
    "std::*|__gnu_cxx::*|__gnu_pbds::*|__cxxabiv1::*|operator new*|operator delete*|__rust_*|"
    "__rdl_*|_$LT$core..*|_$LT$alloc..*|_$LT$std..*|_$LT$collections..*|_$LT$$*|java.*|javax.*|"
    "jdk.*|sun.*|com.sun.*|java/*|javax/*|jdk/*|sun/*|Ljava/*|Ljavax/*|Ljdk/*|Lsun/*|kotlin.*|"
    "kotlinx.*|scala.*|php::*|RegExp:*|<built-in *|<method '*", FALSE },

  /* Where runtimes and packages are installed. */
  { CG_TRAIT_FILE, CG_OWNER_RUNTIME,
    "node:internal/*|<frozen importlib*|*/importlib/_bootstrap*|native *|./elf/./*|./elf/../*|"
    "./elf/dl-*", FALSE },
  { CG_TRAIT_FILE, CG_OWNER_LIBRARY,
    "/usr/include/*|/usr/local/include/*|/usr/lib/*|/usr/lib64/*|/usr/local/lib/*|"
    "/usr/share/php*|/usr/share/nodejs/*|/usr/share/go*|/usr/local/go/*|*/include/c++/*|"
    "*/libstdc++-v3/*|*/lib/gcc/*|*/lib/clang/*|*/sysdeps/*|*/glibc-*|./csu/*|./libio/*|"
    "./malloc/malloc.c|./malloc/./*|./nptl/*|./stdio-common/*|./stdlib/./*|./stdlib/msort.c|"
    "./string/./*|./misc/./*|./math/./*|*.sdk/usr/*|*/Microsoft Visual Studio/*|/rustc/*|"
    "/rust/deps/*|/usr/src/rustc-*|*/rustlib/*|library/core/*|library/std/*|library/alloc/*|"
    "*/library/core/src/*|*/library/std/src/*|*/library/alloc/src/*|*/.cargo/registry/*|"
    "*/cargo/registry/*|*/.cargo/git/*|*/pkg/mod/*|*@v0.*|*@v1.*|*@v2.*|*/site-packages/*|"
    "*/dist-packages/*|*/lib/python2*|*/lib/python3*|<frozen *|__builtin__|builtins|~|node:*|"
    "*/node_modules/*|node_modules/*|php:internal|*/vendor/*|vendor/*|*/third_party/*|"
    "third_party/*|*/third-party/*|*/3rdparty/*|*/_deps/*|*/.conan*|*/vcpkg_installed/*|"
    "*/lib/ruby/*|*/gems/*|<internal:*|*/.m2/*", FALSE },
  { CG_TRAIT_LIBRARY, CG_OWNER_RUNTIME,
    "ld-*|ld.so*|ld64.so*|dyld|[vdso]|[vsyscall]|linux-vdso*|vgpreload_*|libgcc_s*|libgomp*|"
    "libomp*|libiomp*|libasan*|libtsan*|libhpcrun*|libmonitor*|libjvm*|libjli*|libjava.*|"
    "libnode*|libv8*|libpython*|libruby*|libphp*|libperl*|node|nodejs|java|ruby|perl|python|"
    "python2*|python3*|php|php-fpm*|php5*|php7*|php8*", FALSE },
  { CG_TRAIT_OBJECT, CG_OWNER_LIBRARY,
    "/lib/*|/lib32/*|/lib64/*|/usr/lib/*|/usr/lib32/*|/usr/lib64/*|/usr/local/lib/*|"
    "/usr/local/lib64/*|/usr/local/cuda*|/opt/rocm*|/opt/intel/*|/opt/nvidia/*|/opt/cray/*|"
    "/System/*|/system/*|/apex/*|*/site-packages/*|*/node_modules/*|*/spack/opt/*|*\\Windows\\*", FALSE },
  { CG_TRAIT_LIBRARY, CG_OWNER_LIBRARY,
    "libc.so*|libc-*|libm.so*|libm-*|libpthread*|libdl.*|libdl-*|librt.*|librt-*|libstdc++*|"
    "libc++*|libsystem_*|libstd-*|libz.*|libssl*|libcrypto*|libmpi*|libopen-pal*|libpsm*|"
    "libucp*|libfabric*|libcuda*|libamdhip*|libblas*|libopenblas*|liblapack*|libmkl*|libtbb*|"
    "libjemalloc*|libtcmalloc*|libglib-*|libgobject-*|libgio-*|libgtk-*|libQt*|ntdll.dll|"
    "kernel32.dll|ucrtbase.dll", FALSE },

  /* Python's standard modules, as profilers that drop the folder name them. */
  { CG_TRAIT_FILE, CG_OWNER_LIBRARY,
    "threading.py|selectors.py|socket.py|socketserver.py|ssl.py|subprocess.py|contextlib.py|"
    "functools.py|dataclasses.py|enum.py|typing.py|abc.py|copy.py|pickle.py|random.py|"
    "statistics.py|fractions.py|decimal.py|heapq.py|bisect.py|argparse.py|pathlib.py|"
    "posixpath.py|genericpath.py|os.py|shutil.py|tempfile.py|codecs.py|csv.py|gzip.py|"
    "zipfile.py|tarfile.py|inspect.py|traceback.py|linecache.py|tokenize.py|weakref.py|"
    "queue.py|re.py|sre_parse.py|sre_compile.py|_strptime.py|cProfile.py|asyncio/*|"
    "concurrent/futures/*|multiprocessing/*|importlib/*|encodings/*|urllib/*|unittest/*|"
    "json/__init__.py|json/decoder.py|json/encoder.py|re/__init__.py|re/_*|"
    "collections/__init__.py|logging/__init__.py|http/client.py|http/server.py", FALSE },

  /* Massif and DHAT drop the folder too, and give inlined functions bare names: these are the files
   * of libstdc++ and glibc that allocate. */
  { CG_TRAIT_FILE, CG_OWNER_LIBRARY,
    "stl_*|new_allocator.h|allocator.h|alloc_traits.h|allocated_ptr.h|basic_string.h|*.tcc|"
    "hashtable.h|hashtable_policy.h|unordered_map.h|unordered_set.h|forward_list.h|unique_ptr.h|"
    "shared_ptr.h|shared_ptr_base.h|std_function.h|std_thread.h|invoke.h|ranges_*|"
    "regex.h|regex_compiler.h|regex_automaton.h|regex_executor.h|fs_path.h|predefined_ops.h|"
    "any|array|bitset|format|fstream|functional|future|istream|memory|mutex|new|optional|ostream|"
    "sstream|streambuf|string|thread|tuple|valarray|valarray_array.h|variant|eh_alloc.cc|new_op*|"
    "strdup.c|strndup.c|filedoalloc.c|wfiledoalloc.c|genops.c|fileops.c|iofopen.c|iofdopen.c|"
    "ioputs.c|iofputs.c|iofwrite.c|iofread.c|iofgets.c|iogetline.c|iogetdelim.c|printf.c|fprintf.c|"
    "vfprintf-*|vfscanf-*|vasprintf.c|asprintf.c|printf_buffer*|opendir.c|msort.c|qsort.c|tzset.c|"
    "tzfile.c|setlocale.c|loadlocale.c|loadarchive.c|findlocale.c|reallocarray.c|"
    "pthread_create.c|allocatestack.c|mmap64.c|malloc.c", FALSE },
  { CG_TRAIT_FILE, CG_OWNER_RUNTIME,
    "dl-*|rtld.c|rtld-malloc.h|libc-start.c|libc_start_call_main.h|clone.S|clone3.S|"
    "vg_replace_*|./elf/rtld.c|../include/rtld-malloc.h|../elf/dl-*", FALSE },

  /* Any other source file is the user's, but for Go, Java and PHP the package says more. */
  { CG_TRAIT_FILE, CG_OWNER_USER,
    "*.c|*.cc|*.cpp|*.cxx|*.h|*.hh|*.hpp|*.rs|*.py|*.js|*.mjs|*.cjs|*.ts|*.rb", FALSE },

  /* Go's standard packages. */
  { CG_TRAIT_NAME, CG_OWNER_LIBRARY,
    "bufio.*|bytes.*|cmp.*|context.*|crypto.*|errors.*|flag.*|fmt.*|io.*|iter.*|log.*|maps.*|"
    "math.*|mime.*|net.*|os.*|path.*|reflect.*|regexp.*|slices.*|sort.*|strconv.*|strings.*|"
    "sync.*|syscall.*|testing.*|time.*|unicode.*|archive/*|compress/*|container/*|crypto/*|"
    "database/sql/*|encoding/*|go/*|hash/*|html/*|image/*|index/*|internal/*|io/*|log/*|math/*|"
    "mime/*|net/*|os/*|path/*|regexp/*|sync/*|text/*|unicode/*|vendor/*|golang.org/x/*|"
    "google.golang.org/*", FALSE },

  /* Well-known packages of Java and PHP. */
  { CG_TRAIT_NAME, CG_OWNER_LIBRARY,
    "org.apache.*|org/apache/*|org.springframework.*|org/springframework/*|org.hibernate.*|"
    "org/hibernate/*|org.eclipse.*|org/eclipse/*|org.junit.*|org/junit/*|org.slf4j.*|"
    "org/slf4j/*|ch.qos.*|ch/qos/*|com.google.*|com/google/*|com.fasterxml.*|com/fasterxml/*|"
    "io.netty.*|io/netty/*|io.grpc.*|io/grpc/*|jakarta.*|jakarta/*|Composer\\*|Symfony\\*|"
    "Illuminate\\*|Doctrine\\*|Twig\\*", FALSE },
  { CG_TRAIT_FILE, CG_OWNER_USER,
    "*", FALSE },

  /* Without a source file, a name is all there is: crates and namespaces that are well known… */
  { CG_TRAIT_NAME, CG_OWNER_LIBRARY,
    "core::*|alloc::*|collections::*|hashbrown::*|compiler_builtins::*|serde::*|serde_json::*|"
    "tokio::*|mio::*|futures::*|futures_util::*|rayon::*|rayon_core::*|crossbeam_epoch::*|"
    "crossbeam_deque::*|crossbeam_channel::*|parking_lot::*|regex::*|regex_automata::*|"
    "regex_syntax::*|aho_corasick::*|memchr::*|rand::*|rand_core::*|rand_chacha::*|hyper::*|"
    "clap::*|log::*|indexmap::*|smallvec::*|itertools::*|boost::*|absl::*|Eigen::*|fmt::*|"
    "folly::*|google::*|llvm::*|nlohmann::*|spdlog::*|tbb::*|testing::*|Kokkos::*|RAJA::*|"
    "thrust::*|<[*|<str>*|<char>*", FALSE },

  /* …the insides of an interpreter… */
  { CG_TRAIT_NAME, CG_OWNER_RUNTIME,
    "_Py*|Py_*|PyObject_*|PyDict_*|PyList_*|PyLong_*|PyUnicode_*|uv_*|uv__*|execute_ex|zif_*|"
    "Interpreter|JavaCalls::*|JVM_*|dl_main|gcWriteBarrier*|aeshashbody|memeqbody|cmpbody|"
    "indexbytebody", FALSE },

  /* …the kernel's doors, and the C library, which has the names that start with two underscores. */
  { CG_TRAIT_NAME, CG_OWNER_KERNEL,
    "entry_SYSCALL*|do_syscall_*|__x64_sys_*|__arm64_sys_*|asm_exc_*|asm_sysvec_*|"
    "ret_from_fork*", FALSE },
  { CG_TRAIT_NAME, CG_OWNER_LIBRARY,
    "__*|_IO_*|_int_*|_M_*|_S_*|pthread_*|MPI_*|PMPI_*|malloc|calloc|realloc|free|cfree|"
    "malloc_consolidate|unlink_chunk|new_do_write|sysmalloc|tcache_*|memcpy|memmove|memset|"
    "memcmp|memchr|strlen|strcmp|strncmp|strcpy|strncpy|strcat|strchr|strrchr|strstr|strdup|"
    "strtol|strtod|qsort|qsort_r|msort_with_tmp|printf|fprintf|sprintf|snprintf|vfprintf|"
    "vsnprintf|puts|fputs|fgets|fread|fwrite|fflush|fopen|fclose|mmap|munmap|brk|sbrk|syscall|"
    "nanosleep|usleep|clock_gettime|epoll_wait|sin|cos|tan|exp|pow|sqrt|log1p|rand", FALSE },

  /* A script's profile gives a file for all but what is built in. */
  { CG_TRAIT_NEIGHBOUR, CG_OWNER_LIBRARY,
    "*.js|*.mjs|*.cjs|node:*|*.py|*.rb|*.php", FALSE },

  { CG_TRAIT_NAME, CG_OWNER_USER, NULL, FALSE },
};
/* clang-format on */
