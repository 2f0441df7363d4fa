package dev.driftline.app.ui.overview;

import dev.driftline.app.ui.state.Subject;

/** The part of the fleet to which the sidebar narrows the tree. */
public sealed interface Place {
  boolean holds(Subject subject);

  record Everywhere() implements Place {
    @Override
    public boolean holds(Subject subject) {
      return true;
    }
  }

  record Host(String name) implements Place {
    @Override
    public boolean holds(Subject subject) {
      return subject.path().getFirst().equals(name);
    }
  }

  record Source(String name) implements Place {
    @Override
    public boolean holds(Subject subject) {
      return subject instanceof Subject.InStack part && name.equals(part.stack().details().title());
    }
  }
}
