import { type DatasetPlatform, overflow, type ShapeStore } from "../dataset/dataset-platform.js";
import { TabsightError } from "../errors/tabsight-error.js";

/** Kept apart from the texts, so that neither a use nor an eviction has to load or rewrite one. */
interface Use {
  key: string;
  size: number;
  usedAt: number;
}

const resultOf = <Result>(request: IDBRequest<Result>): Promise<Result> =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** One transaction, which other tabs see whole or not at all. */
async function transact<Result>(
  work: (texts: IDBObjectStore, uses: IDBObjectStore) => Promise<Result>,
): Promise<Result> {
  const opening = indexedDB.open("tabsight-shapes", 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("texts");
    opening.result.createObjectStore("uses", { keyPath: "key" });
  };
  const database = await resultOf(opening);
  try {
    const transaction = database.transaction(["texts", "uses"], "readwrite");
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return (await Promise.all([work(transaction.objectStore("texts"), transaction.objectStore("uses")), committed]))[0];
  } finally {
    database.close();
  }
}

const usedNow = (key: string, text: string): Use => ({ key, size: text.length, usedAt: Date.now() });

const store: ShapeStore = {
  get: (key) =>
    transact(async (texts, uses) => {
      const text = await resultOf(texts.get(key));
      if (typeof text !== "string") return undefined;
      uses.put(usedNow(key, text));
      return text;
    }),
  put: (key, text) =>
    transact(async (texts, uses) => {
      texts.put(text, key);
      uses.put(usedNow(key, text));
      for (const old of overflow<Use>(await resultOf(uses.getAll())))
        for (const part of [texts, uses]) part.delete(old.key);
    }),
  clear: () =>
    transact(async (...parts) => {
      for (const part of parts) part.clear();
    }),
};

export const datasetPlatform: DatasetPlatform = {
  async findLocal() {
    throw new TabsightError("INVALID_SOURCE", "A page cannot open a path. Pass Files, URL objects or an s3:// prefix.");
  },
  shapeStore: () => store,
  s3Settings: () => ({}),
};
