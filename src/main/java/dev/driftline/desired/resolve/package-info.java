/**
 * Completes a loaded project with what it only names: secrets, decrypted files and mounted files.
 */
@NullMarked
package dev.driftline.desired.resolve;

import org.jspecify.annotations.NullMarked;
