package dev.tercet;

import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.ArrayList;
import java.util.List;

/**
 * Deletes the C++ object behind a proxy once nothing can call it, so closing a handle never races with its use. It is a
 * {@link java.lang.ref.Cleaner} that can also be drained on demand, which a device that is out of memory needs.
 */
final class Reaper {
    abstract static class Entry extends PhantomReference<Object> {
        private Entry previous;
        private Entry next;

        Entry(Object proxy) {
            super(proxy, QUEUE);
        }

        abstract void delete();
    }

    private static final ReferenceQueue<Object> QUEUE = new ReferenceQueue<>();
    private static final Object LIST = new Object();
    private static final Object DELETING = new Object();
    private static Entry first;

    static {
        Library.daemon("tercet-reaper", Reaper::run).start();
    }

    private Reaper() {}

    static void watch(Object proxy, Entry entry) {
        synchronized (LIST) {
            entry.next = first;
            if (first != null) {
                first.previous = entry;
            }
            first = entry;
        }
        Reference.reachabilityFence(proxy);
    }

    /** Returns once all that was unreachable is deleted. */
    static void collect() {
        System.gc();
        synchronized (DELETING) {
            List<Entry> unreachable = new ArrayList<>();
            synchronized (LIST) {
                for (Entry entry = first; entry != null; entry = entry.next) {
                    if (entry.refersTo(null)) {
                        unreachable.add(entry);
                    }
                }
            }
            unreachable.forEach(Reaper::reap);
        }
    }

    private static void run() {
        while (true) {
            try {
                reap((Entry) QUEUE.remove());
            } catch (InterruptedException ignored) {
                // Proxies may still be alive, so this thread has to go on.
            }
        }
    }

    private static void reap(Entry entry) {
        synchronized (DELETING) {
            if (unlink(entry)) {
                entry.delete();
            }
        }
    }

    private static boolean unlink(Entry entry) {
        synchronized (LIST) {
            if (entry == first) {
                first = entry.next;
            } else if (entry.previous != null) {
                entry.previous.next = entry.next;
            } else {
                return false;
            }
            if (entry.next != null) {
                entry.next.previous = entry.previous;
            }
            entry.previous = null;
            entry.next = null;
            return true;
        }
    }
}
