import type { Data, DataType } from "apache-arrow";
import { MetadataVersion, Type } from "apache-arrow/enum";
import type { FieldNode } from "apache-arrow/ipc/metadata/message";
import type { Field } from "apache-arrow/schema";
import { CompressedVectorLoader } from "apache-arrow/visitor/vectorloader";
import { TabsightError } from "../../errors/tabsight-error.js";

/** Makes a batch's arrays from its buffers. The loader for compressed batches takes each apart, which suits any batch. */
export class BatchLoader extends CompressedVectorLoader {
  readonly #version: MetadataVersion;
  #unionNode?: FieldNode;

  constructor(...batch: ConstructorParameters<typeof CompressedVectorLoader>) {
    super(...batch);
    this.#version = batch[4];
  }

  /** Before Arrow 1.0 a union had a validity bitmap, which apache-arrow takes for its type ids. */
  override visit<Some extends DataType>(node: Field<Some> | Some): Data<Some> {
    if (node.typeId === Type.Union && this.#version < MetadataVersion.V5) {
      this.#unionNode = this.nextFieldNode();
      this.nextBufferRange();
      if (this.#unionNode.nullCount > 0) {
        const message = "The table has a union with nulls of its own, from before Arrow 1.0. Cast it to a plain type.";
        throw new TabsightError("UNSUPPORTED", message);
      }
    }
    return super.visit(node);
  }

  protected override nextFieldNode(): FieldNode {
    const node = this.#unionNode ?? super.nextFieldNode();
    this.#unionNode = undefined;
    return node;
  }
}
