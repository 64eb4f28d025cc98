/* "callgaze-cli convert": a profile as a document, a callgrind file or folded stacks. */
#include "analysis/cg-view-analysis.h"
#include "analysis/compare/cg-carry-over.h"
#include "base/cg-text.h"
#include "cli/cg-command.h"
#include "formats/callgrind/cg-callgrind.h"
#include "formats/cg-loader.h"
#include "formats/document/cg-document-format.h"
#include "formats/folded/cg-folded-writer.h"
#include "render/code/cg-source-listing.h"

#include <glib/gi18n.h>
#include <stdio.h>

enum
{
  TO_DOCUMENT,
  TO_CALLGRIND,
  TO_FOLDED,
};

static const char *const suffixes[] = { CG_DOCUMENT_SUFFIX, ".callgrind", ".folded", NULL };

static CgAnnotations *
carry_notes (const CgDocument *document, const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (CgDocument) earlier = cg_load (&file, 1, NULL, error);
  CgAnnotations *annotations;
  CgCarryCounts counts;

  if (earlier == NULL)
    {
      g_prefix_error (error, "%s: ", path);
      return NULL;
    }
  annotations =
      cg_carry_over (document->annotations, earlier->annotations, document->profile, &counts);
  for (guint i = document->annotations->notes->len; i < annotations->notes->len; i++)
    {
      const CgNote *note = annotations->notes->pdata[i];
      g_autofree char *target = cg_target_to_string (note->target);

      if (!cg_target_is_in_profile (note->target, document->profile))
        g_printerr (_ ("The note on %s has no match in this run, and is kept.\n"), target);
    }
  return annotations;
}

/* Names each source file on @stream, and returns their contents. */
static GHashTable *
gather_sources (const CgCommand *command, FILE *stream)
{
  const CgOrigin origin = cg_command_get_origin (command, command->document);
  g_autoptr (CgAnalysis) analysis =
      cg_analysis_new_for_view (command->document->profile, command->document->annotations,
                                command->document->state, NULL, NULL, NULL);
  g_autoptr (GPtrArray) files = cg_source_files_list (cg_analysis_get_own (analysis));
  GHashTable *sources = cg_sources_new ();

  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *path = NULL;
      GBytes *content = cg_source_read_bytes (&origin, files->pdata[i], &path, NULL);
      g_autofree char *name = cg_text_for_bytes (path != NULL ? path : files->pdata[i]);

      if (content == NULL)
        continue;
      (void) fprintf (stream, "%s\n", name);
      g_hash_table_insert (sources, g_strdup (files->pdata[i]), content);
    }
  return sources;
}

static CgDocument *
revise_document (const CgCommand *command, const char *notes_path, gboolean with_sources,
                 GError **error)
{
  const CgDocument *document = command->document;
  g_autoptr (CgViewState) state = command->n_choices > 0 ? cg_command_dup_state (command, error)
                                                         : cg_view_state_copy (document->state);
  g_autoptr (CgAnnotations) annotations = NULL;
  /* Only an analysis can tell whether the event is there. */
  g_autoptr (CgAnalysis) check =
      state != NULL && command->event != NULL ? cg_command_analyse (command, state, error) : NULL;

  if (state == NULL || (command->event != NULL && check == NULL))
    return NULL;
  annotations = notes_path != NULL ? carry_notes (document, notes_path, error)
                                   : cg_annotations_ref (document->annotations);
  if (annotations == NULL)
    return NULL;
  if (with_sources)
    {
      g_autoptr (CgAnnotations) before = annotations;
      g_autoptr (GHashTable) sources = NULL;

      g_printerr ("%s\n", _ ("The document includes these source files:"));
      sources = gather_sources (command, stderr);
      annotations = cg_annotations_replace_sources (before, sources);
    }
  return cg_document_revise (document, annotations, state);
}

static GBytes *
write_callgrind (const CgCommand *command, GError **error)
{
  CgProfile *whole = command->document->profile;
  g_autoptr (CgViewState) state = cg_command_dup_state (command, error);
  g_autoptr (CgProfile) profile = state == NULL ? NULL
                                  : cg_range_is_whole (state->range)
                                      ? g_object_ref (whole)
                                      : cg_profile_cut (whole, state->range, error);

  return profile != NULL ? cg_callgrind_write (profile, error) : NULL;
}

static GBytes *
write_folded (const CgCommand *command, GError **error)
{
  g_autoptr (CgViewState) state = cg_command_dup_state (command, error);
  g_autoptr (CgAnalysis) analysis =
      state != NULL ? cg_command_analyse (command, state, error) : NULL;
  g_autoptr (CgPlaces) places =
      analysis != NULL ? cg_places_new (cg_analysis_get_own (analysis)->figures, CG_PLACES_FRAMES)
                       : NULL;

  if (places != NULL && places->estimated)
    g_printerr ("%s\n",
                _ ("The profile has no stacks, so these are estimated from its call graph."));
  return places != NULL ? cg_folded_write (places, error) : NULL;
}

gboolean
cg_convert_main (int argc, char **argv, GError **error)
{
  g_auto (CgCommand) command = { 0 };
  g_autofree char *notes_path = NULL;
  gboolean with_sources = FALSE, lists_sources = FALSE;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &command.output,
      N_ ("Write this .callgaze, .callgrind or .folded file"), N_ ("FILE") },
    { "notes-from", 0, 0, G_OPTION_ARG_FILENAME, &notes_path,
      N_ ("Carry over the notes and views of an earlier document"), N_ ("FILE") },
    { "with-sources", 0, 0, G_OPTION_ARG_NONE, &with_sources,
      N_ ("Include the source files that carry cost"), NULL },
    { "list-sources", 0, 0, G_OPTION_ARG_NONE, &lists_sources,
      N_ ("Only print which files that would include"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GBytes) content = NULL;
  g_autoptr (CgDocument) revised = NULL;
  int format = TO_DOCUMENT;

  if (!cg_command_parse (
          &command, argc, argv,
          _ ("Write a profile in another format. The options that choose figures decide what "
             "folded stacks hold, and the view that a document opens in."),
          entries, error)
      || (!lists_sources && !cg_command_check_output (&command, suffixes, &format, error)))
    return FALSE;
  if ((notes_path != NULL || with_sources) && format != TO_DOCUMENT)
    return cg_command_fail (error, _ ("Only a .callgaze file holds notes and source files"));
  if (command.n_choices > (guint) (command.from != NULL) + (command.to != NULL)
      && format == TO_CALLGRIND)
    return cg_command_fail (error, _ ("A .callgrind file gets the whole profile or a range of it, "
                                      "so its figures cannot be chosen"));
  if (!cg_command_load (&command, error))
    return FALSE;

  if (lists_sources)
    {
      g_hash_table_unref (gather_sources (&command, stdout));
      return TRUE;
    }
  if (format == TO_DOCUMENT)
    {
      revised = revise_document (&command, notes_path, with_sources, error);
      content = revised != NULL ? cg_document_write (revised, NULL, error) : NULL;
    }
  else
    content = (format == TO_FOLDED ? write_folded : write_callgrind) (&command, error);
  return content != NULL && cg_command_write_output (&command, content, revised, error);
}
