/* libcallgaze: reads profiles as the Callgaze window does, and writes its documents.
 *
 * This is the whole public interface, and docs/library.md describes it. What an object knows is in
 * its properties, which never change. Only one thread at a time may use a profile. */
#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* The library itself has these from its own headers. */
#ifndef CG_INSIDE_LIBRARY

/**
 * CG_COST_UNKNOWN:
 *
 * A cost or count that the profile does not have. It is never 0.
 */
#define CG_COST_UNKNOWN ((gint64) (-9223372036854775807 - 1))

typedef struct _CgProfile CgProfile;
typedef struct _CgEventType CgEventType;
typedef struct _CgPart CgPart;
typedef struct _CgItem CgItem;
typedef struct _CgFunction CgFunction;
typedef struct _CgCycle CgCycle;
typedef struct _CgCall CgCall;
typedef struct _CgBranch CgBranch;
typedef struct _CgCostArray CgCostArray;
typedef struct _CgNote CgNote;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgProfile, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgEventType, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgPart, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgItem, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgFunction, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgCycle, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgCall, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgBranch, g_object_unref)
GType cg_cost_array_get_type (void);
void cg_cost_array_free (CgCostArray *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgCostArray, cg_cost_array_free)

#endif

GType cg_profile_get_type (void);
GType cg_event_type_get_type (void);
GType cg_part_get_type (void);
GType cg_item_get_type (void);
GType cg_function_get_type (void);
GType cg_cycle_get_type (void);
GType cg_call_get_type (void);
GType cg_branch_get_type (void);
GType cg_note_get_type (void);

/**
 * cg_profile_open:
 * @path: (type filename): a profile, a folder of them, or a Callgaze document
 * @error: where to store an error
 *
 * Reads a profile, with its first event and its own choice of parts selected. Blocks.
 *
 * Returns: (transfer full): the profile, or %NULL on error
 */
CgProfile *cg_profile_open (const char *path, GError **error);

/**
 * cg_profile_dup_warnings:
 * @self: a profile
 *
 * Returns: (transfer full): what the reader guessed or left out; the first hundred at most
 */
char **cg_profile_dup_warnings (CgProfile *self);

/**
 * cg_profile_get_events:
 * @self: a profile
 *
 * Returns: (transfer none): a list of #CgEventType
 */
GListModel *cg_profile_get_events (CgProfile *self);

/**
 * cg_profile_get_parts:
 * @self: a profile
 *
 * Returns: (transfer none): a list of #CgPart
 */
GListModel *cg_profile_get_parts (CgProfile *self);

/**
 * cg_profile_select_event:
 * @self: a profile
 * @name: an event's name
 * @error: where to store an error
 *
 * Chooses the event of the lists and the tree that are asked for from now on.
 *
 * Returns: %FALSE if there is no such event
 */
gboolean cg_profile_select_event (CgProfile *self, const char *name, GError **error);

/**
 * cg_profile_select_parts:
 * @self: a profile
 * @positions: (array length=n_positions): positions in the list of parts
 * @n_positions: how many
 * @error: where to store an error
 *
 * Chooses the parts that count from now on.
 *
 * Returns: %FALSE if one of them does not exist
 */
gboolean cg_profile_select_parts (CgProfile *self, const guint *positions, guint n_positions,
                                  GError **error);

/**
 * cg_profile_get_functions:
 * @self: a profile
 *
 * Returns: (transfer none): a list of #CgFunction by falling inclusive cost, which the profile
 *   holds until the next selection
 */
GListModel *cg_profile_get_functions (CgProfile *self);

/**
 * cg_profile_get_cycles:
 * @self: a profile
 *
 * Returns: (transfer none): a list of #CgCycle, which the profile holds until the next selection
 */
GListModel *cg_profile_get_cycles (CgProfile *self);

/**
 * cg_profile_get_tree:
 * @self: a profile
 *
 * Returns: (transfer none): the root of the top-down tree, which the profile holds until the next
 *   selection
 */
CgBranch *cg_profile_get_tree (CgProfile *self);

/**
 * cg_profile_dup_costs:
 * @self: a profile
 * @function: (nullable): one of its functions, or %NULL for the totals
 * @inclusive: whether to give the inclusive costs rather than the self costs
 *
 * Returns: (transfer full): the cost in each event, over the selected parts
 */
CgCostArray *cg_profile_dup_costs (CgProfile *self, CgFunction *function, gboolean inclusive);

/**
 * cg_profile_dup_notes:
 * @self: a profile
 *
 * Returns: (transfer container) (element-type CgNote): its notes, in an array that owns them
 */
GPtrArray *cg_profile_dup_notes (CgProfile *self);

/**
 * cg_profile_add_note:
 * @self: a profile
 * @item: (nullable): the function, cycle or call that the note is about, or %NULL for the profile
 * @text: what it says
 */
void cg_profile_add_note (CgProfile *self, CgItem *item, const char *text);

/**
 * cg_profile_save:
 * @self: a profile
 * @path: (type filename): where to write
 * @error: where to store an error
 *
 * Writes the profile and its notes as a Callgaze document. It refuses to replace the profiler's own
 * file. Another document whose notes would be lost is kept with "~" after its name, and a message
 * in the log says so. Blocks.
 *
 * Returns: %FALSE on error
 */
gboolean cg_profile_save (CgProfile *self, const char *path, GError **error);

/**
 * cg_function_list_callers:
 * @self: a function or cycle
 *
 * Returns: (transfer full): a list of #CgCall, the most expensive first
 */
GListModel *cg_function_list_callers (CgFunction *self);

/**
 * cg_function_list_callees:
 * @self: a function or cycle
 *
 * Returns: (transfer full): a list of #CgCall, the most expensive first
 */
GListModel *cg_function_list_callees (CgFunction *self);

/**
 * cg_cost_array_get_costs:
 * @self: costs
 * @n_costs: (out): the number of events
 *
 * Returns: (transfer none) (array length=n_costs): one cost for each event, in their order
 */
const gint64 *cg_cost_array_get_costs (const CgCostArray *self, guint *n_costs);

/**
 * cg_note_get_text:
 * @self: a note
 *
 * Returns: (transfer none): what it says
 */
const char *cg_note_get_text (const CgNote *self);

/**
 * cg_note_dup_subject:
 * @self: a note
 *
 * Returns: (transfer full): what it is about, as one line such as "main → parse"
 */
char *cg_note_dup_subject (const CgNote *self);

G_END_DECLS
