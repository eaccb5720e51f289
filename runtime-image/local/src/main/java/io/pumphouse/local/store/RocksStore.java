package io.pumphouse.local.store;

import io.pumphouse.model.report.Trouble;
import io.pumphouse.spi.TroubleException;
import java.nio.file.Path;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.CompressionType;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;
import org.rocksdb.Status;
import org.rocksdb.WALRecoveryMode;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/** The store on RocksDB, sized for a small pod. */
final class RocksStore implements StateStore {
    private interface Operation<T extends @Nullable Object> {
        T run() throws RocksDBException;
    }

    private interface Edit {
        void run() throws RocksDBException;
    }

    private final LRUCache cache = new LRUCache(16 << 20, 2);
    private final BloomFilter filter = new BloomFilter(10);
    private final Options options = new Options();
    private final WriteOptions writeOptions = new WriteOptions();
    private final RocksDB db;

    /** Using a closed database would crash the process, so closing waits for its users. */
    private final ReentrantReadWriteLock use = new ReentrantReadWriteLock();

    private boolean closed;
    private volatile @Nullable Trouble failure;

    static RocksStore open(Path directory, boolean durable) {
        RocksLibrary.load();
        return new RocksStore(directory, durable);
    }

    private RocksStore(Path directory, boolean durable) {
        options.setCreateIfMissing(true)
                // Only a write that was cut short may be dropped; the default would drop all that follows damage.
                .setWalRecoveryMode(WALRecoveryMode.TolerateCorruptedTailRecords)
                .setWriteBufferSize(8 << 20)
                // Once a step has been evicted, it asks for each new key, and that is mostly absent.
                .setMemtablePrefixBloomSizeRatio(0.02)
                .setMemtableWholeKeyFiltering(true)
                // Keys are hashed, so each compaction rewrites all the next level. A file's filter is built in memory.
                .setLevel0FileNumCompactionTrigger(10)
                .setTargetFileSizeBase(16 << 20)
                .setCompressionType(CompressionType.LZ4_COMPRESSION)
                .setTableFormatConfig(
                        new BlockBasedTableConfig().setBlockCache(cache).setFilterPolicy(filter))
                .setMaxOpenFiles(256)
                .setAllowFAllocate(false)
                .setInfoLogLevel(InfoLogLevel.ERROR_LEVEL)
                .setKeepLogFileNum(2)
                .setStatsDumpPeriodSec(0);
        writeOptions.setSync(durable);
        try {
            db = RocksDB.open(options, directory.toString());
        } catch (RocksDBException e) {
            releaseOptions();
            throw trouble(e);
        }
    }

    @Override
    public byte @Nullable [] get(byte[] key) {
        return this.<byte @Nullable []>use(() -> db.get(key));
    }

    @Override
    public void scan(byte[] from, byte[] to, BiPredicate<byte[], byte[]> visitor) {
        edit(() -> {
            try (Slice end = new Slice(to);
                    ReadOptions bounded =
                            new ReadOptions().setIterateUpperBound(end).setFillCache(false);
                    RocksIterator entries = db.newIterator(bounded)) {
                entries.seek(from);
                while (entries.isValid() && visitor.test(entries.key(), entries.value())) {
                    entries.next();
                }
                entries.status();
            }
        });
    }

    @Override
    public Changes begin() {
        WriteBatch batch = new WriteBatch();
        return new Changes() {
            @Override
            public void put(byte[] key, byte[] value) {
                edit(() -> batch.put(key, value));
            }

            @Override
            public void delete(byte[] key) {
                edit(() -> batch.delete(key));
            }

            @Override
            public void deleteRange(byte[] from, byte[] to) {
                edit(() -> batch.deleteRange(from, to));
            }

            @Override
            public void commit() {
                if (batch.count() > 0) {
                    edit(() -> db.write(writeOptions, batch));
                }
            }

            @Override
            public void close() {
                batch.close();
            }
        };
    }

    @Override
    public long sequence() {
        return use(db::getLatestSequenceNumber);
    }

    @Override
    public @Nullable Trouble failure() {
        return failure;
    }

    private void edit(Edit edit) {
        use(() -> {
            edit.run();
            return true;
        });
    }

    private <T extends @Nullable Object> T use(Operation<T> operation) {
        use.readLock().lock();
        try {
            if (closed) {
                throw new TroubleException(Trouble.Reason.STORAGE, "the state store is being opened again");
            }
            return operation.run();
        } catch (RocksDBException e) {
            TroubleException trouble = trouble(e);
            if (trouble.trouble().reason() == Trouble.Reason.STORAGE) {
                failure = trouble.trouble();
            }
            throw trouble;
        } finally {
            use.readLock().unlock();
        }
    }

    private static TroubleException trouble(RocksDBException e) {
        Status status = e.getStatus();
        if (status != null && status.getCode() == Status.Code.Corruption) {
            return new TroubleException(
                    Trouble.Reason.STATE_LOST, "the checkpoint is damaged (" + e.getMessage() + ")", e);
        }
        if (String.valueOf(e.getMessage()).contains("LOCK")) {
            return new TroubleException(
                    Trouble.Reason.STORAGE, "another process is using this state; stop it, or use other state", e);
        }
        return Volume.failure(e);
    }

    @Override
    public void close() {
        use.writeLock().lock();
        try {
            closed = true;
            db.close();
            releaseOptions();
        } finally {
            use.writeLock().unlock();
        }
    }

    private void releaseOptions() {
        writeOptions.close();
        options.close();
        filter.close();
        cache.close();
    }
}
