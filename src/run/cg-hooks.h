/* Small programs that an interpreter loads before the user's. Left alone, these profilers write
 * nothing, or too little, when their program is stopped. */
#pragma once

/* Once this file is in the scratch folder, the user has asked the program to stop. */
#define CG_STOP_FILE "stop"

extern const char cg_python_hook[];
extern const char cg_node_hook[];
extern const char cg_php_hook[];

/* On top of those of the JDK, which take only 50 to 100 samples a second. */
extern const char cg_java_settings[];
