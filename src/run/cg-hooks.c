#include "run/cg-hooks.h"

#include "run/cg-profilers.h"

/* Python imports "sitecustomize" at its start. Unlike "-m cProfile", that leaves the program its
 * own __main__ and exit status, and serves -c and -m too. The hook removes itself from the path and
 * from the profile, and loads the module that it hid. After a crash in native code, saving is a
 * last attempt from the signal's handler. */
const char cg_python_hook[] =
    "def _start():\n"
    "    import atexit, cProfile, os, signal, sys\n"
    "    here = os.path.dirname(__file__)\n"
    "    folder = os.environ.pop('CALLGAZE_CPROFILE')\n"
    "    rest = os.environ.pop('PYTHONPATH').partition(os.pathsep)[2]\n"
    "    if rest:\n"
    "        os.environ['PYTHONPATH'] = rest\n"
    "    sys.path.remove(here)\n"
    "    ours = sys.modules.pop('sitecustomize')\n"
    "    try:\n"
    "        import sitecustomize\n"
    "    except ImportError:\n"
    "        sys.modules['sitecustomize'] = ours\n"
    "    profile, pid = cProfile.Profile(), os.getpid()\n"
    "\n"
    "    def save():\n"
    "        profile.disable()\n"
    "        if os.getpid() == pid:\n"
    "            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGTERM])\n"
    "            profile.create_stats()\n"
    "            import marshal\n"
    "            stats = {key: row for key, row in profile.stats.items()\n"
    "                     if key[0] != __file__ and not (row[4] and all(\n"
    "                         caller[0] == __file__ for caller in row[4]))}\n"
    "            with open(os.path.join(folder, 'profile'), 'wb') as file:\n"
    "                marshal.dump(stats, file)\n"
    "\n"
    "    def die(number, frame=None):\n"
    "        save()\n"
    "        reset(number, 0)\n"
    "        signal.pthread_sigmask(signal.SIG_UNBLOCK, [number])\n"
    "        os.kill(os.getpid(), number)\n"
    "\n"
    "    def saving(leave):\n"
    "        def call(*arguments):\n"
    "            save()\n"
    "            leave(*arguments)\n"
    "        return call\n"
    "\n"
    "    reset = lambda number, _: signal.signal(number, signal.SIG_DFL)\n"
    "    try:\n"
    "        import ctypes\n"
    "        reset = ctypes.CDLL(None).signal\n"
    "        ours.on_crash = ctypes.CFUNCTYPE(None, ctypes.c_int)(die)\n"
    "        sys._callgaze_hook = ours\n"
    "        for number in signal.SIGSEGV, signal.SIGBUS, signal.SIGABRT, signal.SIGFPE:\n"
    "            reset(number, ours.on_crash)\n"
    "    except ImportError:\n"
    "        pass\n"
    "    signal.signal(signal.SIGTERM, die)\n"
    "    os._exit = saving(os._exit)\n"
    "    atexit.register(save)\n"
    "    profile.enable()\n"
    "\n"
    "_start()\n";

/* Node.js writes its profile in process.exit(). A busy program never gets to a signal's listener,
 * so a thread waits for the stop file and interrupts it through the inspector. A program with a
 * listener of its own is left to end in its own way. */
const char cg_node_hook[] =
    "const { Worker, isMainThread } = require('worker_threads');\n"
    "if (isMainThread) {\n"
    "  for (const name of ['SIGINT', 'SIGTERM'])\n"
    "    process.on(name, (_, number) => process.listenerCount(name) == 1 && process.exit(128 + "
    "number));\n"
    "  new Worker(`\n"
    "    const timer = setInterval(() => {\n"
    "      if (!require('fs').existsSync(require('worker_threads').workerData)) return;\n"
    "      const session = new (require('inspector').Session)();\n"
    "      session.connectToMainThread();\n"
    "      session.post('Runtime.evaluate',\n"
    "                   { expression: 'process.listenerCount(\"SIGINT\") == 1 && "
    "process.exit(130)' },\n"
    "                   () => { session.disconnect(); clearInterval(timer); });\n"
    "    }, 250);`, { eval: true, execArgv: [], workerData: __dirname + '/../" CG_STOP_FILE
    "' }).unref();\n"
    "}\n";

/* Xdebug writes a call when it returns, and exit() makes them all return. */
const char cg_php_hook[] = "<?php\n"
                           "if (function_exists('pcntl_async_signals')) {\n"
                           "  pcntl_async_signals(true);\n"
                           "  pcntl_signal(SIGINT, function () { exit(130); });\n"
                           "  pcntl_signal(SIGTERM, function () { exit(143); });\n"
                           "}\n";

const char cg_java_settings[] = "<?xml version='1.0' encoding='UTF-8'?>\n"
                                "<configuration version='2.0'>\n"
                                "  <event name='jdk.ExecutionSample'>\n"
                                "    <setting name='enabled'>true</setting>\n"
                                "    <setting name='period'>2 ms</setting>\n"
                                "  </event>\n"
                                "</configuration>\n";
