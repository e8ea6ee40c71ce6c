import { AwsV4Signer } from "aws4fetch";
import { datasetPlatform } from "#dataset-platform";
import { TabsightError } from "../../errors/tabsight-error.js";
import type { S3Options } from "../dataset-options.js";
import type { Send } from "./request.js";

/** Signed requests to one bucket. With no credentials they are anonymous, as a public bucket allows. */
export class S3Bucket {
  /** It can change once, when S3 answers that the bucket lies elsewhere. */
  region: string;
  readonly #name: string;
  readonly #endpoint?: string;
  readonly #credentials: S3Options["credentials"];
  readonly #signingKeys = new Map<string, ArrayBuffer>();

  constructor(name: string, options: S3Options = {}) {
    const usual = datasetPlatform.s3Settings();
    this.#name = name;
    this.region = options.region ?? usual.region ?? "us-east-1";
    this.#endpoint = (options.endpoint ?? usual.endpoint)?.replace(/\/+$/, "");
    this.#credentials = options.credentials ?? usual.credentials;
    if (!/^\w[\w.-]*$/.test(name) || !/^[\w-]+$/.test(this.region)) {
      throw new TabsightError("INVALID_SOURCE", "An S3 location is s3://bucket/prefix, in a region such as eu-west-1.");
    }
    if (this.#endpoint && !(/^https?:\/\/[^@?#]+$/i.test(this.#endpoint) && URL.canParse(this.#endpoint))) {
      const message = "`s3.endpoint` must be an http or https address, with no password and no query.";
      throw new TabsightError("INVALID_OPTION", message, { option: "s3.endpoint" });
    }
  }

  get address(): string {
    if (this.#endpoint) return `${this.#endpoint}/${this.#name}/`;
    const host = `s3.${this.region}.amazonaws.com${this.region.startsWith("cn-") ? ".cn" : ""}`;
    // A name with dots would not match the certificate of a host of its own.
    return this.#name.includes(".") ? `https://${host}/${this.#name}/` : `https://${this.#name}.${host}/`;
  }

  sender(key: string, query: Record<string, string> = {}): Send {
    const pairs = Object.entries(query).map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
    const path = key.split("/").map(encodeURIComponent).join("/") + (pairs.length > 0 ? `?${pairs.join("&")}` : "");
    return async (headers, signal) => {
      const url = this.address + path;
      const credentials = typeof this.#credentials === "function" ? await this.#credentials() : this.#credentials;
      if (!credentials) return fetch(url, { headers, signal });
      const { accessKeyId, secretAccessKey, sessionToken } = credentials;
      const signing = { accessKeyId, secretAccessKey, sessionToken, region: this.region, cache: this.#signingKeys };
      const signed = await new AwsV4Signer({ url, headers, service: "s3", ...signing }).sign();
      // A redirect would carry the session token to another host.
      return fetch(signed.url, { headers: signed.headers, signal, redirect: "manual" });
    };
  }
}
