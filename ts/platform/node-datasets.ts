import type { DatasetPlatform } from "../dataset/dataset-platform.js";
import { s3Settings } from "./node-aws-settings.js";
import { findLocal } from "./node-find-files.js";
import { shapeStore } from "./node-shape-store.js";

export const datasetPlatform: DatasetPlatform = { findLocal, shapeStore, s3Settings };
