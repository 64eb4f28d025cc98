/* HPCToolkit databases. Both readers take further files from the folder of the one they are
 * given. They keep no state between calls, so any thread may read. */
#pragma once

#include "formats/cg-reader.h"

/* experiment.xml */
gboolean cg_hpctoolkit_xml_recognise (const char *head, gsize length);
gboolean cg_hpctoolkit_xml_read (const CgReading *reading, GError **error);
/* Version 4: any of meta.db, profile.db and cct.db */
gboolean cg_hpctoolkit_db_recognise (const char *head, gsize length);
gboolean cg_hpctoolkit_db_read (const CgReading *reading, GError **error);
