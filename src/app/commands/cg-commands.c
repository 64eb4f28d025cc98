#include "app/commands/cg-commands.h"

#include "app/cg-compat.h"

#include <glib/gi18n.h>

#define LOCAL CG_COMMAND_LOCAL_KEYS
#define UNLISTED CG_COMMAND_UNLISTED

static const CgCommand files[] = {
  { N_ ("Open a Profile…"), "win.open", { "<Control>o" }, 0 },
  { N_ ("Open a Folder…"), "win.open-folder", { "<Control><Shift>o" }, 0 },
  { N_ ("Record a Program…"), "win.record", { "<Control><Shift>n" }, 0 },
  { N_ ("Record Again"), "win.record-again", { "F5" }, 0 },
  { N_ ("Open a Series…"), "win.open-series", { NULL }, 0 },
  { N_ ("Reload"), "win.reload", { "<Control>r" }, 0 },
  { N_ ("Save"), "win.save", { "<Control>s" }, 0 },
  { N_ ("Save As…"), "win.save-as", { "<Control><Shift>s" }, 0 },
  { N_ ("Export a Picture…"), "win.export", { "<Control>e" }, 0 },
  { N_ ("Export a Report…"), "win.export-report", { NULL }, 0 },
  { N_ ("Compare With Another Profile…"), "win.compare-with", { "<Control><Shift>c" }, 0 },
  { N_ ("Compare With a Folder of Runs…"), "win.compare-with-folder", { NULL }, 0 },
  { N_ ("Locate a Binary…"), "win.locate-binary", { NULL }, 0 },
  { 0 },
};

static const CgCommand pages[] = {
  { N_ ("Overview"), "win.turn-to::overview", { "<Alt>0" }, 0 },
  { N_ ("Call Graph"), "win.turn-to::graph", { "<Alt>1" }, 0 },
  { N_ ("Flame Graph"), "win.turn-to::flame", { "<Alt>2" }, 0 },
  { N_ ("Tree"), "win.turn-to::tree", { "<Alt>3" }, 0 },
  { N_ ("Map"), "win.turn-to::map", { "<Alt>4" }, 0 },
  { N_ ("Source"), "win.turn-to::source", { "<Alt>5" }, 0 },
  { N_ ("Machine Code"), "win.turn-to::code", { "<Alt>6" }, 0 },
  { N_ ("Timeline"), "win.turn-to::timeline", { "<Alt>7" }, 0 },
  { N_ ("Growth"), "win.turn-to::growth", { "<Alt>8" }, 0 },
  { 0 },
};

static const CgCommand moves[] = {
  { N_ ("Find a Command, Function or View"), "win.find", { "<Control>k" }, UNLISTED },
  { N_ ("Search the Function List"), "win.search", { "<Control>f" }, 0 },
  { N_ ("Back"), "win.back", { "<Alt>Left" }, 0 },
  { N_ ("Forward"), "win.forward", { "<Alt>Right" }, 0 },
  { N_ ("Go to Program Start"), "win.go-to-entry", { "<Alt>Home" }, 0 },
  { N_ ("Follow the Hot Path"), "win.hot-path", { "h" }, LOCAL },
  { N_ ("Open in Editor"), "win.open-in-editor(@aay [])", { "<Control><Shift>e" }, 0 },
  { N_ ("Copy the Name"), "win.copy-name(@aay [])", { "<Control>c" }, LOCAL },
  { N_ ("Next Hot Line in the Source"), NULL, { "F8" }, LOCAL | UNLISTED },
  { N_ ("Previous Hot Line in the Source"), NULL, { "<Shift>F8" }, LOCAL | UNLISTED },
  { N_ ("Move Between the List and the Page"), "win.switch-pane", { "F6" }, UNLISTED },
  { N_ ("Menu of the Selection"), NULL, { "<Shift>F10" }, LOCAL | UNLISTED },
  { 0 },
};

static const CgCommand view[] = {
  { N_ ("Function List"), "win.show-list", { "<Shift>F9" }, 0 },
  { N_ ("Callers and Callees"), "win.show-calls", { "<Control>F9" }, 0 },
  { N_ ("Callers and Callees at Any Distance"), "win.all-calls", { NULL }, 0 },
  { N_ ("Notes and Details"), "win.sidebar", { "F9" }, 0 },
  { N_ ("Details of the Run"), "win.show-panel::run", { NULL }, 0 },
  { N_ ("Hot Lines"), "win.hot-lines", { "<Control>l" }, 0 },
  { N_ ("Choose the Event"), "win.choose-event", { "<Control>t" }, 0 },
  { N_ ("New Derived Event…"), "win.define-event('')", { NULL }, 0 },
  { N_ ("Zoom In"), "win.zoom-in", { "<Control>plus", "<Control>equal" }, 0 },
  { N_ ("Zoom Out"), "win.zoom-out", { "<Control>minus" }, 0 },
  { N_ ("Zoom to Fit"), "win.zoom-all", { "<Control>0" }, 0 },
  { N_ ("Colour by Ownership"), "win.colouring::ownership", { NULL }, 0 },
  { N_ ("Colour by Function"), "win.colouring::function", { NULL }, 0 },
  { N_ ("Draw the Flame Graph as an Icicle"), "win.icicle", { NULL }, 0 },
  { N_ ("Intel Syntax"), "win.intel-syntax", { NULL }, 0 },
  { 0 },
};

static const CgCommand filters[] = {
  { N_ ("Only My Code"), "win.my-code", { "<Control>m" }, 0 },
  { N_ ("Fold Inlined Functions"), "win.fold-inlined", { NULL }, 0 },
  { N_ ("A Row for Each Header and Template"), "win.split-details", { NULL }, 0 },
  { N_ ("Collapse Recursion"), "win.collapse-recursion", { NULL }, 0 },
  { N_ ("Show Functions as Written"), "win.as-written", { NULL }, 0 },
  { N_ ("Focus on the Selection"), "win.focus(@aay [])", { NULL }, 0 },
  { N_ ("Fold the Selection Into Its Callers"), "win.fold(@aay [])", { NULL }, 0 },
  { N_ ("Fold or Hide by Pattern…"), "win.choose-pattern", { NULL }, 0 },
  { N_ ("Say Which Code Is Yours…"), "win.choose-marks", { NULL }, 0 },
  { N_ ("Choose Threads, Ranks or Dumps"), "win.show-panel::parts", { "<Control>p" }, 0 },
  { 0 },
};

static const CgCommand times[] = {
  { N_ ("Select a Range of Time"), "win.select-range", { "<Control><Shift>t" }, 0 },
  { N_ ("Back to the Whole Run"), "win.clear-range", { NULL }, 0 },
  { N_ ("Compare the Range With the Rest"), "win.compare-rest", { "<Control><Shift>r" }, 0 },
  { N_ ("Compare With Another Range"), "win.compare-range", { NULL }, 0 },
  { N_ ("Write a Note on the Range…"), "win.note-range", { NULL }, 0 },
  { N_ ("Go to the Longest Call"), "win.longest-call", { NULL }, 0 },
  { N_ ("In the Strip: Move the Range"), NULL, { "Right" }, LOCAL | UNLISTED },
  { N_ ("In the Strip: Move Its Start"), NULL, { "<Control>Right" }, LOCAL | UNLISTED },
  { N_ ("In the Strip: Move Its End"), NULL, { "<Shift>Right" }, LOCAL | UNLISTED },
  { N_ ("In the Strip: Select the Unusual Stretch"), NULL, { "u" }, LOCAL | UNLISTED },
  { N_ ("In the Timeline: Zoom In"), NULL, { "w" }, LOCAL | UNLISTED },
  { N_ ("In the Timeline: Zoom Out"), NULL, { "s" }, LOCAL | UNLISTED },
  { N_ ("In the Timeline: Pan Left"), NULL, { "a" }, LOCAL | UNLISTED },
  { N_ ("In the Timeline: Pan Right"), NULL, { "d" }, LOCAL | UNLISTED },
  { N_ ("In the Timeline: Select the Range of a Box"), NULL, { "r" }, LOCAL | UNLISTED },
  { 0 },
};

static const CgCommand notes[] = {
  { N_ ("Write a Note…"), "win.note(@aay [])", { "<Control>n" }, 0 },
  { N_ ("Save This View…"), "win.save-view", { "<Control>d" }, 0 },
  { N_ ("Next Saved View"), "win.next-view", { "<Alt>Page_Down" }, 0 },
  { N_ ("Previous Saved View"), "win.previous-view", { "<Alt>Page_Up" }, 0 },
  { N_ ("Carry Notes Over…"), "win.carry-over", { NULL }, 0 },
  { N_ ("Undo"), "win.undo", { "<Control>z" }, LOCAL },
  { N_ ("Redo"), "win.redo", { "<Control><Shift>z" }, LOCAL },
  { 0 },
};

static const CgCommand general[] = {
  { N_ ("Light Style"), "app.style::light", { NULL }, 0 },
  { N_ ("Dark Style"), "app.style::dark", { NULL }, 0 },
  { N_ ("Follow the System’s Style"), "app.style::system", { NULL }, 0 },
  { N_ ("Keyboard Shortcuts"), "app.shortcuts", { "<Control>question" }, 0 },
  { N_ ("About Callgaze"), "app.about", { NULL }, 0 },
  { N_ ("Close the Window"), "window.close", { "<Control>w" }, 0 },
  { N_ ("Quit"), "app.quit", { "<Control>q" }, 0 },
  { 0 },
};

const CgCommandGroup cg_command_groups[] = {
  { N_ ("Moving Around"), moves }, { N_ ("Pages"), pages },     { N_ ("Filters"), filters },
  { N_ ("View"), view },           { N_ ("Time"), times },      { N_ ("Notes"), notes },
  { N_ ("Files"), files },         { N_ ("General"), general }, { 0 },
};

GtkWidget *
cg_command_make_keys (const CgCommand *self)
{
  g_autofree char *text = NULL;
  GdkModifierType modifiers;
  GtkWidget *label;
  guint key;

  if (self->keys[0] == NULL || !gtk_accelerator_parse (self->keys[0], &key, &modifiers))
    return NULL;
  text = gtk_accelerator_get_label (key, modifiers);
  label = g_object_new (GTK_TYPE_LABEL, "label", text, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_add_css_class (label, "keys");
  return label;
}

static AdwPreferencesGroup *
list_keys (const CgCommandGroup *group)
{
  AdwPreferencesGroup *list =
      g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ (group->title), NULL);

  for (const CgCommand *command = group->commands; command->title != NULL; command++)
    if (command->keys[0] != NULL)
      {
        AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", _ (command->title), NULL);

        adw_action_row_add_suffix (row, cg_command_make_keys (command));
        adw_preferences_group_add (list, GTK_WIDGET (row));
      }
  return list;
}

static void
show_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  GtkWidget *page = adw_preferences_page_new ();
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWindow *window =
      g_object_new (ADW_TYPE_WINDOW, "title", _ ("Keyboard Shortcuts"), "content", content, "modal",
                    TRUE, "transient-for", gtk_application_get_active_window (application),
                    "destroy-with-parent", TRUE, "default-width", 520, "default-height", 640, NULL);
  GtkEventController *keys = gtk_shortcut_controller_new ();

  for (const CgCommandGroup *group = cg_command_groups; group->title != NULL; group++)
    adw_preferences_page_add (ADW_PREFERENCES_PAGE (page), list_keys (group));
  gtk_widget_set_vexpand (page, TRUE);
  gtk_box_append (GTK_BOX (content), adw_header_bar_new ());
  gtk_box_append (GTK_BOX (content), page);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys), gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0),
                                                        gtk_named_action_new ("window.close")));
  gtk_widget_add_controller (GTK_WIDGET (window), keys);
  gtk_window_present (window);
}

static void
show_about (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  cg_show_about (gtk_application_get_active_window (application));
}

void
cg_commands_set_up (GtkApplication *application)
{
  static const GActionEntry entries[] = {
    { .name = "about", .activate = show_about },
    { .name = "shortcuts", .activate = show_shortcuts },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (application), entries, G_N_ELEMENTS (entries),
                                   application);
  for (const CgCommandGroup *group = cg_command_groups; group->title != NULL; group++)
    for (const CgCommand *command = group->commands; command->title != NULL; command++)
      if (command->keys[0] != NULL && !(command->flags & CG_COMMAND_LOCAL_KEYS))
        gtk_application_set_accels_for_action (application, command->action, command->keys);
}
