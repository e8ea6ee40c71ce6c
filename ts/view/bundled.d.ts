// Both are made by scripts/build/bundle-view.ts.
declare module "*.css" {
  const text: string;
  export default text;
}

declare module "#view-script" {
  const script: string;
  export default script;
}
