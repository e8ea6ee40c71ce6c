import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { S3Credentials, S3Options } from "../dataset/dataset-options.js";

/** One section's own settings. Indented lines belong to a nested one. */
function sectionOf(path: string, section: string): [string, string][] {
  let text: string;
  try {
    text = readFileSync(path, "utf8");
  } catch {
    return [];
  }
  const body = text.split(/^\[/m).find((part) => part.split("]")[0].trim() === section) ?? "";
  return [...body.matchAll(/^(\w+)[ \t]*=[ \t]*(\S+)/gm)].map(([, name, value]) => [name, value]);
}

const credentialsOf = (accessKeyId?: string, secretAccessKey?: string, token?: string): S3Credentials | undefined =>
  accessKeyId && secretAccessKey ? { accessKeyId, secretAccessKey, sessionToken: token || undefined } : undefined;

/** The AWS command line's settings: its variables first, then the profile in its two files. */
export function s3Settings(): S3Options {
  const { env } = process;
  const name = env.AWS_PROFILE || "default";
  const profile = new Map([
    ...sectionOf(env.AWS_CONFIG_FILE || join(homedir(), ".aws/config"), name === "default" ? name : `profile ${name}`),
    ...sectionOf(env.AWS_SHARED_CREDENTIALS_FILE || join(homedir(), ".aws/credentials"), name),
  ]);
  const keys = ["aws_access_key_id", "aws_secret_access_key", "aws_session_token"];
  return {
    endpoint: env.AWS_ENDPOINT_URL_S3 || env.AWS_ENDPOINT_URL || profile.get("endpoint_url"),
    region: env.AWS_REGION || env.AWS_DEFAULT_REGION || profile.get("region"),
    credentials:
      credentialsOf(...keys.map((key) => env[key.toUpperCase()])) ??
      credentialsOf(...keys.map((key) => profile.get(key))),
  };
}
