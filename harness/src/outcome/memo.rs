//! Work that is done once for each input, however many threads ask for it.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Keys are compared, not hashed: they hold whole files, and shared files compare equal at once.
pub struct Memo<K, V>(Mutex<Vec<Arc<Entry<K, V>>>>);

struct Entry<K, V> {
    key: K,
    value: OnceLock<V>,
}

impl<K: PartialEq, V: Clone> Memo<K, V> {
    /// What `make` gave for an equal key. Other threads that want the same wait for it.
    pub fn get(&self, key: K, make: impl FnOnce(&K) -> V) -> V {
        let entry = self.entry(key);
        entry.value.get_or_init(|| make(&entry.key)).clone()
    }

    fn entry(&self, key: K) -> Arc<Entry<K, V>> {
        let mut entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = entries.iter().find(|entry| entry.key == key) {
            return known.clone();
        }
        let value = OnceLock::new();
        let entry = Arc::new(Entry { key, value });
        entries.push(entry.clone());
        entry
    }
}

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}
