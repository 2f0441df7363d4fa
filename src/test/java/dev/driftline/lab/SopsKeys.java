package dev.driftline.lab;

import dev.driftline.fleet.TestStack;
import org.junit.jupiter.api.Assumptions;

/**
 * An age key where {@code sops} looks for it under a home folder, and real {@code sops} to encrypt
 * with.
 */
public final class SopsKeys {
  private SopsKeys() {}

  /** Encrypts files of the stack in place. Each one's name decides its format. */
  public static void encrypt(TestStack stack, String... files) {
    Assumptions.assumeTrue(
        stack.computer().program("sops").isPresent()
            && stack.computer().program("age-keygen").isPresent(),
        "sops and age are not on the PATH");
    stack.sh(
        """
        key='%s/.config/sops/age/keys.txt'
        [ -e "$key" ] || { mkdir -p "$(dirname "$key")"; age-keygen -o "$key" 2>/dev/null; }
        for file in %s; do sops --encrypt --in-place --age "$(age-keygen -y "$key")" "$file"; done
        """
            .formatted(stack.home, String.join(" ", files)));
  }
}
