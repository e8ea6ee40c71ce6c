import "../../upload-form.js";
