/* No command destroys an input or a note. */

#include "state/cg-annotations-merge.h"
#include "support/cg-test.h"

#include <glib/gstdio.h>

#define RUN "main;work 90\nmain 10\n"

static const char *
make_noted (const char *name, const char *text)
{
  g_autoptr (CgDocument) document = cg_test_load (cg_test_write ("noted.folded", RUN));
  g_autoptr (CgTarget) whole = cg_target_new (&(CgTarget){ .kind = CG_TARGET_PROFILE });

  g_ptr_array_add (document->annotations->notes, cg_note_new (whole, text, CG_NOTE_PLAIN, NULL));
  return cg_test_save (name, document);
}

static void
assert_note (const char *name, const char *text)
{
  g_autoptr (CgDocument) document = cg_test_load (cg_test_scratch (name));

  g_assert_cmpstr (((const CgNote *) document->annotations->notes->pdata[0])->text, ==, text);
}

/* Runs a shell command in the scratch folder, with the program as $0. */
static char *
run_there (int status, const char *command)
{
  g_autofree char *script =
      g_strdup_printf ("cd \"$1\" && { %s; } %s", command, status == 0 ? "2>&1" : "");

  return run_program (status, "sh", "-c", script, cg_test_get_cli (), cg_test_scratch (""));
}

static void
test_notes_are_kept (void)
{
  g_autofree char *told = NULL;

  cg_test_write ("v1.folded", RUN);
  make_noted ("demo.callgaze", "first");
  told = run_there (0, "\"$0\" convert v1.folded -o demo.callgaze");
  assert_contains (told, "demo.callgaze~");
  g_free (run_there (0, "\"$0\" convert v1.folded -o demo.callgaze"));
  assert_note ("demo.callgaze~", "first");

  make_noted ("demo.callgaze", "second");
  g_free (run_there (0, "ln -s demo.callgaze a.svg && \"$0\" convert v1.folded -o demo.callgaze"));
  assert_note ("demo.callgaze~", "second");
  assert_note ("demo.callgaze.~1~", "first");

  make_noted ("demo.callgaze", "third");
  g_free (run_there (0, "\"$0\" export v1.folded --view flame -o a.svg"));
  assert_note ("a.svg~", "third");
}

static void
test_no_needless_copy (void)
{
  cg_test_write ("v1.folded", RUN);
  make_noted ("demo.callgaze", "first");
  g_free (run_there (0, "\"$0\" convert demo.callgaze -o demo.callgaze && "
                        "\"$0\" convert v1.folded --notes-from demo.callgaze -o demo.callgaze"));
  assert_note ("demo.callgaze", "first");
  g_assert_false (g_file_test (cg_test_scratch ("demo.callgaze~"), G_FILE_TEST_EXISTS));
}

static void
test_unreadable_document_is_kept (void)
{
  g_autofree char *kept = NULL;

  cg_test_write ("v1.folded", RUN);
  cg_test_write ("new.callgaze", "{\"callgaze\": \"7.0\"}");
  g_free (run_there (0, "\"$0\" convert v1.folded -o new.callgaze"));
  kept = cg_test_read (cg_test_scratch ("new.callgaze~"));
  assert_contains (kept, "7.0");
}

static void
test_inputs_are_spared (void)
{
  static const char *const commands[] = {
    "\"$0\" convert runs/v1.folded -o runs/v1.folded",
    "\"$0\" convert runs -o runs/v1.folded",
    "\"$0\" convert - -o runs/v1.folded <runs/v1.folded",
    "\"$0\" convert runs -o link.folded",
    "\"$0\" convert other.folded --base runs -o runs/v1.folded",
    "\"$0\" export runs --view flame -o link.svg",
    "\"$0\" convert runs -o link.callgaze",
  };

  g_mkdir (cg_test_scratch ("runs"), 0700);
  cg_test_write ("runs/v1.folded", RUN);
  cg_test_write ("runs/v2.folded", RUN);
  cg_test_write ("other.folded", RUN);
  g_free (run_there (0, "for s in folded svg callgaze; do ln -s runs/v1.folded link.$s; done"));
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autofree char *message = run_there (2, commands[i]);
      g_autofree char *kept = cg_test_read (cg_test_scratch ("runs/v1.folded"));

      assert_contains (message, "would replace the input");
      g_assert_cmpstr (kept, ==, RUN);
    }
  /* What was made from a folder and lies in it is no input. */
  g_free (run_there (0, "for i in 1 2; do \"$0\" convert runs -o runs/all.callgaze && "
                        "\"$0\" export runs --view flame -o runs/all.svg || exit; done"));
}

static void
test_permissions (void)
{
  const char *path = make_noted ("team.callgaze", "first");
  GStatBuf status;

  g_chmod (path, 0664);
  /* Only root may give it any group. */
  if (geteuid () == 0)
    g_assert_no_errno (chown (path, 0, 65534));
  g_free (run_there (0, "umask 077; \"$0\" convert team.callgaze -o team.callgaze"));
  g_assert_no_errno (g_stat (path, &status));
  g_assert_cmpint (status.st_mode & 0777, ==, 0664);
  g_assert_cmpuint (status.st_gid, ==, geteuid () == 0 ? 65534 : getegid ());
}

/* "f=one g=two" are two notes, on the functions f and g. Like those of a script, they have no ids.
 */
static CgAnnotations *
parse_notes (const char *text)
{
  CgAnnotations *annotations = cg_annotations_new ();
  g_auto (GStrv) words = g_strsplit_set (text, " =", 0);

  for (char **word = words; *word != NULL; word += 2)
    {
      g_autoptr (CgTarget) target =
          cg_target_new (&(CgTarget){ .kind = CG_TARGET_FUNCTION, .function.name = word[0] });

      g_ptr_array_add (annotations->notes, cg_note_new (target, word[1], CG_NOTE_PLAIN, "{}"));
    }
  return annotations;
}

static void
test_merge (void)
{
  /* Ours and theirs, both made from "f=a g=b", and the result. */
  static const char *const cases[][3] = {
    { "g=b", "f=a g=b", "g=b" },
    { "f=x g=b", "f=a g=b", "f=x g=b" },
    { "f=a g=b h=c", "f=y g=b", "f=y g=b h=c" },
    { "f=x g=b", "f=y g=b", "f=x g=b f=y" },
    { "f=x g=b", "f=x g=b", "f=x g=b" },
    { "g=b", "f=y g=b", "g=b f=y" },
    { "f=a g=b", "h=a g=b", "h=a g=b" },
    { "f=a g=b", "", "f=a g=b" },
  };
  g_autoptr (CgAnnotations) ancestor = parse_notes ("f=a g=b");

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (CgAnnotations) ours = parse_notes (cases[i][0]);
      g_autoptr (CgAnnotations) theirs = parse_notes (cases[i][1]);
      guint n_kept;
      g_autoptr (CgAnnotations) merged = cg_annotations_merge (ancestor, ours, theirs, &n_kept);
      g_autoptr (GString) text = g_string_new (NULL);

      for (guint j = 0; j < merged->notes->len; j++)
        {
          const CgNote *note = merged->notes->pdata[j];

          g_string_append_printf (text, "%s%s=%s", j > 0 ? " " : "", note->target->function.name,
                                  note->text);
        }
      g_assert_cmpstr (text->str, ==, cases[i][2]);
      g_assert_cmpuint (n_kept, ==, theirs->notes->len == 0 ? 2 : 0);
    }
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/safe-write/notes-are-kept", test_notes_are_kept);
  g_test_add_func ("/safe-write/no-needless-copy", test_no_needless_copy);
  g_test_add_func ("/safe-write/unreadable-document-is-kept", test_unreadable_document_is_kept);
  g_test_add_func ("/safe-write/inputs-are-spared", test_inputs_are_spared);
  g_test_add_func ("/safe-write/permissions", test_permissions);
  g_test_add_func ("/safe-write/merge", test_merge);
  return g_test_run ();
}
