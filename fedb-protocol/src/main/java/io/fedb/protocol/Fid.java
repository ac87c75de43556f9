package io.fedb.protocol;

/**
 * The layout of a field identifier: a 16-bit partition, then a 48-bit offset.
 *
 * <p>The offset is the value's slot times {@link #STRIDE}, so that a column's domain can reject nearly every number
 * that is made by arithmetic on a FID.
 */
public final class Fid {
    /** Permanent partitions count from 1 up to this, which keeps their FIDs positive. */
    public static final int MAX_PARTITION = 32_766;

    public static final int STRIDE = 251;
    public static final long SLOTS = 1L << 40;

    private Fid() {}

    public static long of(int partition, long slot) {
        return ((long) partition << 48) + slot * STRIDE;
    }

    /**
     * What an OPTIONAL column holds where its value is public. It follows every FID of the partition, so it lies above
     * each probe's horizon.
     */
    public static long publicMark(int partition) {
        return of(partition, SLOTS);
    }

    public static boolean isPublicMark(long fid) {
        return fid == publicMark(partition(fid));
    }

    public static int partition(long fid) {
        return (int) (fid >>> 48);
    }

    /** Gives -1 for a number that is no FID. */
    public static long slot(long fid) {
        long offset = fid - of(partition(fid), 0);
        return offset % STRIDE == 0 ? offset / STRIDE : -1;
    }
}
