// Modules that tools/bundle.ts supplies.

declare module "decant:core" {
  type Call = import("./protocol").Call;
  type Progress = import("./protocol").Progress;
  type Reply = import("./protocol").Reply;

  export default function load(): Promise<{
    call(call: Call, onProgress: (progress: Progress) => void): Reply;
  }>;
}

declare module "decant:examples" {
  /** The text of each rule file of examples/, by name. */
  const examples: Record<string, string>;
  export default examples;
}
