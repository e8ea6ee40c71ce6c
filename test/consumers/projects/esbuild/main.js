import "../upload-form.js";
