package dev.behaviorlock.isolation.tck.machine;

import java.time.Duration;
import java.util.function.Predicate;

/** For tests of a time-out, whose workload must get to the place where it hangs however slow the machine is. */
public final class WallTimes {
    private static final Duration LONGEST = Duration.ofSeconds(32);

    /** A run that hangs for longer than any of the wall times. */
    public interface HangingRun<T> {
        T under(Duration wallTime) throws Exception;
    }

    /** Doubles the wall time from one second until the run gets far enough, and returns that run, or else the last. */
    public static <T> T shortest(HangingRun<T> run, Predicate<T> gotFarEnough) throws Exception {
        for (Duration wallTime = Duration.ofSeconds(1); ; wallTime = wallTime.multipliedBy(2)) {
            T result = run.under(wallTime);
            if (gotFarEnough.test(result) || wallTime.equals(LONGEST)) {
                return result;
            }
        }
    }
}
