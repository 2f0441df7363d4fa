/** The recorded fleet that ships with Driftline. */
@NullMarked
package dev.driftline.app.demo;

import org.jspecify.annotations.NullMarked;
