/* Writes the recording as a document: bare JSON, or a ZIP if it has a log. Any thread; it takes the
 * recorder's lock. */
#pragma once

#include "record/callgaze-record.h"

/* What follows the version in the JSON of every recording, and in no document with notes. */
#define CG_RECORDING_MARK "\",\n\"view\":{\"page\":\"flame\"},\n\"profile\":{\"format\":\"timers\","

/* Errors of the stream stay in the stream. */
callgaze_status cg_write_recording (FILE *stream);
