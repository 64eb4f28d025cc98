/* Whose code a function is: the user's own, a library's, the runtime's or the kernel's. The user's
 * marks decide first, then the table in cg-ownership-rules.c.
 *
 * A function is judged when it is first asked for and remembered in a byte, so making one of these
 * costs nothing and any thread may ask, the main one too. Ids are those of the profile's symbols; a
 * cycle's node, or any other id past them, counts as the user's own. */
#pragma once

#include "analysis/ownership/cg-owner.h"
#include "model/cg-profile.h"

typedef struct _CgOwnership CgOwnership;

/* Returns a reference to the ownership of @profile's functions, which the profile remembers until
 * it is asked with other marks. A mark is a prefix of a qualified name, of a source file or of an
 * object, and the longest one that fits wins. Either list may be NULL. */
CgOwnership *cg_ownership_dup (CgProfile *profile, char *const *mine, char *const *not_mine);
CgOwnership *cg_ownership_ref (CgOwnership *self);
void cg_ownership_unref (CgOwnership *self);

CgOwner cg_ownership_get_owner (const CgOwnership *self, CgId function);
/* Whether it only starts a program or a thread, or passes a call on: _start, clone3, std::invoke.
 */
gboolean cg_ownership_is_plumbing (const CgOwnership *self, CgId function);
/* Whether it has an address, "[unknown]" or nothing in place of a name. */
gboolean cg_ownership_is_unnamed (const CgOwnership *self, CgId function);

static inline gboolean
cg_ownership_is_mine (const CgOwnership *self, CgId function)
{
  return cg_ownership_get_owner (self, function) == CG_OWNER_USER;
}

/* A function's module is its outermost namespace, its package or crate, else its source file, else
 * its object. The first returns it as UTF-8, or "". The second returns a hash of it that is the
 * same in every run, to choose a hue by. */
char *cg_ownership_dup_module (const CgOwnership *self, CgId function);
guint32 cg_ownership_hash_module (const CgOwnership *self, CgId function);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgOwnership, cg_ownership_unref)
