/** Git sources and their commands in the window: commits, previews, approvals and env files. */
@NullMarked
package dev.driftline.app.ui.source;

import org.jspecify.annotations.NullMarked;
