declare module "*.ontology?raw" {
  const text: string;
  export default text;
}
