package dev.behaviorlock.trace.syntax;

/** Something seen on a line. The line is hashed only when it is asked for, which most never are. */
public interface Citable {
    CitedLine site();
}
